"""Turns what users give as an agent into a maker of agents, one for each game."""

from __future__ import annotations

import copy
import functools
import importlib
import inspect
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from kibitz._agents import Agent, BuiltIn
from kibitz._core import InputError
from kibitz._game import Game


def _adapter(game: Game) -> ModuleType | None:
    """The module that seats classes written for another library, if the game has one.

    Its function `adapt(cls, game, parameters)` returns a maker of agents, or None for a class that
    is not of its kind, or raises InputError.
    """
    if not (Path(__file__).parent / game.name / "_seat.py").is_file():
        return None
    return importlib.import_module(f"kibitz.{game.name}._seat")


def agent_maker(agent: object, game: Game) -> Callable[[], Agent]:
    """`agent` is a class, a functools.partial of a class, or an instance to be copied."""
    arguments: tuple[Any, ...] = ()
    parameters: dict[str, Any] = {}
    if isinstance(agent, functools.partial):
        arguments, parameters, agent = agent.args, agent.keywords, agent.func
    cls = agent if isinstance(agent, type) else type(agent)

    if not issubclass(cls, Agent) and (adapter := _adapter(game)):
        adapted: Callable[[], Agent] | None = adapter.adapt(cls, game, parameters)
        if adapted is not None:
            if agent is cls and not arguments:
                return adapted
            raise InputError(
                f"give the class {cls.__name__} itself, or a functools.partial of it with keywords"
            )

    if not callable(getattr(cls, "act", None)) or inspect.isabstract(cls):
        name = getattr(agent, "__name__", repr(agent))
        raise InputError(f"{name} is no agent: that is a class with a method act(self, view)")
    if agent is not cls:
        return functools.partial(copy.deepcopy, agent)  # type: ignore[return-value]
    try:
        inspect.signature(cls).bind(*arguments, **parameters)
    except TypeError as error:
        raise InputError(f"cannot make {cls.__name__}{inspect.signature(cls)}: {error}") from None
    if cls is BuiltIn:
        BuiltIn(*arguments, **parameters)._entrant(game)  # A bad SPEC is no lost game.
    return functools.partial(cls, *arguments, **parameters)
