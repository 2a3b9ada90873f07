"""Carries an agent from a running Python to a worker. A script's or notebook's class goes whole."""

from __future__ import annotations

import base64
import hashlib
import io
import os
import pickle
import re
import sys

from kibitz._core import InputError

MAX_PICKLE_BYTES = 16 << 20

_NOTEBOOK_CELL = re.compile(r".*/ipykernel_\d+/\d+\.py|<ipython-input-.*>")


def _fingerprint(agent: object) -> bytes:
    """The digest of a pickle without what differs from one run of a script to the next."""
    import cloudpickle

    class_tags = getattr(cloudpickle.cloudpickle, "_DYNAMIC_CLASS_TRACKER_BY_ID", {})

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, item: object) -> bytes | None:
            if type(item) is str:
                passing = item in class_tags or _NOTEBOOK_CELL.fullmatch(item)
                return b"" if passing else repr(item).encode()
            if isinstance(item, set | frozenset) and all(type(each) is str for each in item):
                return repr(sorted(item)).encode()
            return None

    file = io.BytesIO()
    Pickler(file).dump(agent)
    return hashlib.sha256(file.getvalue()).digest()


def pickled(agent: object, name: str) -> str:
    import cloudpickle

    try:
        data = cloudpickle.dumps(agent)
    except Exception as error:
        raise InputError(f"{name} must be pickled to reach its worker process: {error}") from error
    if len(data) > MAX_PICKLE_BYTES:
        raise InputError(
            f"{name} pickles to over {MAX_PICKLE_BYTES >> 20} MB; let it load its data from a file"
        )
    places = [os.path.abspath(place) for place in sys.path]
    return base64.b64encode(pickle.dumps((places, data, _fingerprint(agent)))).decode()


def unpickled(text: str) -> tuple[object, list[bytes]]:
    """The agent, and what tells it from others."""
    places, data, fingerprint = pickle.loads(base64.b64decode(text))
    sys.path[:] = dict.fromkeys(places + sys.path)
    return pickle.loads(data), [fingerprint]
