"""Brings an agent into a worker, from a file or from a pickle, and tells agents apart."""

from __future__ import annotations

import ast
import functools
import hashlib
import importlib.machinery
import importlib.util
import os
import re
import sys
import sysconfig
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

from kibitz import _core
from kibitz._core import InputError
from kibitz._game import python_evaluator_in
from kibitz._pickling import unpickled

PACKAGE = Path(__file__).parent

_REFERENCE = re.compile(r"(?P<file>.+?):\s*(?P<name>[^\W\d]\w*)\s*(?::(?P<parameters>.*))?", re.S)


def own_traceback(error: BaseException) -> str:
    """The traceback from where the agent's own code begins."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith((str(PACKAGE), "<frozen")):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))


def _parameters(text: str) -> dict[str, object]:
    values: dict[str, object] = {}
    for pair in filter(str.strip, text.split(",")):
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not equals or not key.isidentifier() or key in values:
            raise InputError(f"{pair.strip()!r} must be KEY=VALUE, with each key given once")
        try:
            values[key] = ast.literal_eval({"true": "True", "false": "False"}.get(value, value))
        except (ValueError, SyntaxError):
            values[key] = value
    return values


def _import_file(path: Path) -> ModuleType:
    if not path.is_file():
        near = [str(other) for other in path.parent.glob("*.py")]
        raise InputError(f"there is no file {str(path)!r}{_core.did_you_mean(str(path), near)}")
    path = path.absolute()
    sys.path.insert(0, str(path.parent))
    name = path.stem if path.stem not in sys.modules else f"_agent_{path.stem}"
    loader = importlib.machinery.SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_loader(name, loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # From the source: cached bytecode can miss an edit that is made within a second.
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module


def _own_classes(module: ModuleType) -> list[str]:
    return [
        name
        for name, value in vars(module).items()
        if isinstance(value, type) and value.__module__ == module.__name__
    ]


def load_class(text: str) -> tuple[functools.partial[object], list[bytes]]:
    """From FILE:CLASS, with the marks that tell it from other classes."""
    parts = _REFERENCE.fullmatch(text)
    if parts is None:
        hint = ""
        if os.path.isfile(text):
            hint = (
                f"; the file has {', '.join(_own_classes(_import_file(Path(text)))) or 'no class'}"
            )
        raise InputError(f"give py:FILE:CLASS, or py:FILE:CLASS:key=value,key=value{hint}")
    parameters = _parameters(parts["parameters"] or "")
    path, name = Path(parts["file"].strip()).expanduser(), parts["name"]
    module = _import_file(path)
    cls = vars(module).get(name)
    if not isinstance(cls, type):
        own = _own_classes(module)
        hint = _core.did_you_mean(name, own) or f"; it has {', '.join(own) or 'none'}"
        raise InputError(f"{path} has no class {name}{hint}")
    files = [
        v for v in (str(path), *parameters.values()) if isinstance(v, str) and os.path.isfile(v)
    ]
    marks = [repr((name, sorted(parameters.items()))).encode(), *_file_digests(files)]
    return functools.partial(cls, **parameters), marks


def _load_reference(text: str) -> tuple[object, list[bytes]]:
    """The command line hands three kinds of SPEC to a worker."""
    from kibitz._agents import BuiltIn
    from kibitz._llm import load_language_model

    if text.startswith("llm:"):
        return load_language_model(text.removeprefix("llm:"))
    spec = text.removeprefix("search:")
    if spec == text or (found := python_evaluator_in(spec)) is None:
        return load_class(text)
    evaluator, marks = load_class(found[1])
    search = spec.replace(found[0], "")
    return functools.partial(BuiltIn, search, evaluator), [search.encode(), *marks]


def _file_digests(paths: Iterable[str | Path]) -> list[bytes]:
    digests = []
    for path in paths:
        digest = hashlib.sha256()
        with open(path, "rb") as file:
            while block := file.read(1 << 20):
                digest.update(block)
        digests.append(digest.digest())
    return sorted(digests)


def load_agent(reference: str, pickle_text: str) -> tuple[object, str]:
    """The agent and its identity, which covers its parameters and the user's modules it imports."""
    before = set(sys.modules)
    agent, marks = unpickled(pickle_text) if pickle_text else _load_reference(reference)
    maker = agent.func if isinstance(agent, functools.partial) else agent
    libraries = (sysconfig.get_path("stdlib"), str(PACKAGE), str(PACKAGE.parent / "game_logic"))
    files = []
    for name in set(sys.modules) - before:
        file = getattr(sys.modules[name], "__dict__", {}).get("__file__")
        if not isinstance(file, str) or not os.path.isfile(file):
            continue
        installed = file.startswith(libraries) or re.search(r"/(site|dist)-packages/", file)
        if not installed or name == getattr(maker, "__module__", None):
            files.append(file)
    return agent, hashlib.sha256(b"\0".join(marks + _file_digests(files))).hexdigest()[:16]
