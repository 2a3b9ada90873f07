"""Seats an HLE-style agent in a study or a web room."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

import kibitz
from kibitz._core import InputError
from kibitz._core.hanabi import sight_in
from kibitz.hanabi._observer import RULESETS, Layout, Observer

# An agent may also derive from the Agent of HLE itself.
_BASES = ("kibitz.hanabi.rl_env.Agent", "hanabi_learning_environment.rl_env.Agent", "rl_env.Agent")

# What HLE's observations and actions can express.
_SUPPORTED = {
    "rules": sorted(RULESETS.values(), reverse=True),
    "ending": ["last_round", "early_stop"],
    "deck_plays": ["false"],
}


def adapt(
    cls: type, game: kibitz.Game, parameters: dict[str, Any]
) -> Callable[[], kibitz.Agent] | None:
    """A maker of agents for a subclass of rl_env.Agent. See kibitz._adapters."""
    bases = [base for base in cls.__mro__ if f"{base.__module__}.{base.__name__}" in _BASES]
    if not bases:
        return None
    settings = game.settings
    for key, values in _SUPPORTED.items():
        if settings[key] not in values:
            raise InputError(
                f"{cls.__name__} is written for the Hanabi Learning Environment, which has no "
                f"{key}={settings[key]}; set {key} to {' or '.join(values)}"
            )
    try:
        inspect.signature(cls).bind({}, **parameters)
    except TypeError as error:
        raise InputError(f"cannot make {cls.__name__} from a config: {error}") from None
    colors = next(count for count, name in RULESETS.items() if name == settings["rules"])
    hand_size, tokens, lives = (int(settings[key]) for key in ("hand_size", "tokens", "fuses"))
    layout = Layout(game.seats, colors, hand_size, tokens, lives)
    # The reset of HLE's own base class raises an error.
    resets = getattr(cls, "reset", None) is not getattr(bases[0], "reset", None)

    def make(seed: int) -> Any:
        config = {
            "players": layout.players,
            "colors": layout.colors,
            "ranks": 5,
            "hand_size": layout.hand_size,
            "max_information_tokens": layout.tokens,
            "max_life_tokens": layout.lives,
            "random_start_player": False,
            "seed": seed,
        }
        agent = cls(config, **parameters)
        if resets:
            agent.reset(config)
        return agent

    return lambda: _Seat(layout, make)


class _Seat(kibitz.Agent):
    """Calls the agent's `act` once before every move, whoever makes it, as HLE's loop does."""

    def __init__(self, layout: Layout, make_agent: Callable[[int], Any]) -> None:
        self._layout = layout
        self._make_agent = make_agent
        self._observer: Observer | None = None

    def observe(self, view: kibitz.View) -> None:
        if self._observer is None:
            self._observer = Observer(self._layout, view.seat)
            self._agent = self._make_agent(view.rng.getrandbits(31))
        self._observation = self._observer.see(sight_in(view._world, view.seat))
        if not view.over and not view.legal:
            self._agent.act(self._observation)

    def act(self, view: kibitz.View) -> int:
        seen = self._observation["pyhanabi"]
        return self._layout.number_of(self._agent.act(self._observation), seen)
