"""Reading records back into matches."""

from __future__ import annotations

import os

from kibitz import _core
from kibitz._checks import MAX_SEED, seed_or_any, whole_number
from kibitz._core import InputError
from kibitz._game import Game
from kibitz._match import Match, RecordStart


def load_record(
    record: str | os.PathLike[str], *, steps: int | None = None, seed: int | None = None
) -> Match:
    """The match that a record holds, as it stands at the record's end.

    Args:
        record: The path of a record, or its text, as `Match.record` gives it.
        steps: Stop after this many steps. With 0, it is the deal.
        seed: Decides the shuffles that the record has not reached, if you play on.
    """
    is_text = isinstance(record, str) and record.lstrip("\ufeff \t\r\n").startswith("{")
    text = str(record).removeprefix("\ufeff") if is_text else _core.read_file(os.fspath(record))
    most = MAX_SEED if steps is None else whole_number("steps", steps, 0, MAX_SEED)
    seed = seed_or_any(seed)
    try:
        core = _core.read_record(text, most, seed)
    except InputError as error:
        raise InputError(str(error) if is_text else f"{os.fspath(record)}: {error}") from None
    if steps is not None and core.step_count() < steps:
        raise InputError(f"steps cannot be {steps}: the record has {core.step_count()}")
    game = Game.__new__(Game)
    game._adopt(core.rules())
    return Match(game, core, (RecordStart(text, most), seed))
