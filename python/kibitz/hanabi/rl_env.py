"""A stand-in for hanabi_learning_environment.rl_env."""

from __future__ import annotations

import operator
import random
from collections.abc import Mapping
from typing import Any

from kibitz._core import InputError
from kibitz._core.hanabi import Dealer
from kibitz.hanabi._observer import RULESETS, Layout, Observer
from kibitz.hanabi.pyhanabi import _RANKS, AgentObservationType, HanabiMove, HanabiObservation

__all__ = ["Agent", "HanabiEnv", "make"]

_SMALL = {"hand_size": 2, "max_information_tokens": 3, "max_life_tokens": 1}
_NAMED_GAMES: dict[str, dict[str, int]] = {
    "Hanabi-Full": {},
    "Hanabi-Full-CardKnowledge": {},
    "Hanabi-Full-Minimal": {"observation_type": AgentObservationType.MINIMAL},
    "Hanabi-Small": {"colors": 2, **_SMALL},
    "Hanabi-Very-Small": {"colors": 1, **_SMALL},
}

# The default, the least and the most.
_CONFIG = {
    "players": (2, 2, 6),
    "colors": (5, 1, 5),
    "ranks": (_RANKS, _RANKS, _RANKS),
    "hand_size": (5, 2, 6),
    "max_information_tokens": (8, 1, 16),
    "max_life_tokens": (3, 1, 8),
    "observation_type": (1, 0, 1),
    "random_start_player": (0, 0, 1),
    "seed": (-1, -1, 2**64 - 1),
}


class Agent:
    """The base of an agent that reads HLE's observations. It can be seated as py:FILE:CLASS."""

    def __init__(self, config: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        """`config` has the keys that HanabiEnv takes."""
        self.config = config

    def reset(self, config: dict[str, Any]) -> None:
        """Get ready for a new game."""
        self.config = config

    def act(self, observation: dict[str, Any]) -> dict[str, Any] | int | None:
        """Called before every move. Choose one if "current_player_offset" is 0, else give None."""
        raise NotImplementedError(f"{type(self).__name__} has no act(self, observation)")


class HanabiEnv:
    """One table, at which `reset` deals a game and `step` plays it."""

    def __init__(self, config: Mapping[str, Any]) -> None:
        """`config` may give players, colors, ranks (only 5), hand_size, max_information_tokens,
        max_life_tokens, observation_type, random_start_player and seed.

        Without a seed, the deals come from the `random` module.
        """
        values = _checked(config)
        self.players = values["players"]
        self._layout = layout = Layout(
            self.players,
            values["colors"],
            values["hand_size"],
            values["max_information_tokens"],
            values["max_life_tokens"],
            values["observation_type"] == AgentObservationType.MINIMAL,
        )
        if layout.players * layout.hand_size > 10 * layout.colors:
            raise InputError(
                f"{10 * layout.colors} cards do not fill {layout.players} hands of "
                f"{layout.hand_size}; use more colors, fewer players or a smaller hand_size"
            )
        self._dealer = Dealer(
            {
                "rules": RULESETS[layout.suits],
                "players": layout.players,
                "hand_size": layout.hand_size,
                "tokens": layout.tokens,
                "fuses": layout.lives,
            }
        )
        self._luck = random.Random(random.getrandbits(64) if values["seed"] < 0 else values["seed"])
        self._random_start = bool(values["random_start_player"])
        self._observers: list[Observer] = []
        self._mover_sees: HanabiObservation | None = None

    def reset(self) -> dict[str, Any]:
        """Deal a game. Returns "current_player", and "player_observations" by seat."""
        deck = self._dealer.shuffled(self._luck.getrandbits(64))
        cards = bytes(card for card in deck if card < _RANKS * self._layout.colors)
        return self._deal(cards, self._luck.randrange(self.players) if self._random_start else 0)

    def step(
        self, action: dict[str, Any] | int | HanabiMove
    ) -> tuple[dict[str, Any], int, bool, dict[str, Any]]:
        """Make the current player's move, given as a uid or as one of "legal_moves".

        Returns the observations, the change in score, whether the game is over, and an empty
        dictionary. An illegal move raises InputError and changes nothing. As in HLE, moves
        are still taken after the end, for runners that look at it only once a round.
        """
        if self._mover_sees is None:
            raise InputError("no game is under way; call reset() first")
        score = self._dealer.score()
        self._dealer.apply(self._layout.number_of(action, self._mover_sees))
        observations = self._observe()
        done = self._dealer.over() or self._dealer.score() == _RANKS * self._layout.colors
        return observations, self._dealer.score() - score, done, {}

    def num_moves(self) -> int:
        """How many uids there are."""
        return len(self._layout.numbers)

    def vectorized_observation_shape(self) -> list[int]:
        """The length of "vectorized", in a list."""
        return [sum(self._layout.kept_bits)]

    def _deal(self, cards: bytes, first_seat: int) -> dict[str, Any]:
        self._dealer.deal(cards, first_seat)
        self._observers = [Observer(self._layout, seat) for seat in range(self.players)]
        return self._observe()

    def _observe(self) -> dict[str, Any]:
        seen = [each.see(self._dealer.sight(seat)) for seat, each in enumerate(self._observers)]
        mover = seen[0]["current_player"]
        self._mover_sees = seen[mover]["pyhanabi"]
        return {"player_observations": seen, "current_player": mover}


def make(
    environment_name: str = "Hanabi-Full", num_players: int = 2, pyhanabi_path: str | None = None
) -> HanabiEnv:
    """One of HLE's named games: Hanabi-Full, Hanabi-Full-CardKnowledge, Hanabi-Full-Minimal,
    Hanabi-Small or Hanabi-Very-Small. There is no library to find, so `pyhanabi_path` is unused.
    """
    if environment_name not in _NAMED_GAMES:
        raise InputError(f"{environment_name!r} is not one of {', '.join(_NAMED_GAMES)}")
    return HanabiEnv({"players": num_players, **_NAMED_GAMES[environment_name]})


def _checked(config: Mapping[str, Any]) -> dict[str, int]:
    values = {key: default for key, (default, _, _) in _CONFIG.items()}
    for key, given in config.items():
        if key not in _CONFIG:
            raise InputError(f"config: {key!r} is not one of {', '.join(_CONFIG)}")
        _, least, most = _CONFIG[key]
        try:
            values[key] = operator.index(given)
        except TypeError:
            values[key] = least - 1
        if not least <= values[key] <= most:
            wanted = least if least == most else f"a whole number from {least} to {most}"
            raise InputError(f"config: {key} must be {wanted}, not {given!r}")
    if "hand_size" not in config and values["players"] >= 4:
        values["hand_size"] = 4
    return values
