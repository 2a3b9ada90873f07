"""What the PettingZoo and Gymnasium environments share: one game after another, with rewards."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from kibitz import _core
from kibitz._checks import seed_or_any
from kibitz._core import InputError
from kibitz._game import Game
from kibitz._match import observation_of

RENDER_MODES = ["ansi", "human"]


class Episodes:
    def __init__(self, game: Game, render_mode: str | None) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise InputError(f"render_mode cannot be {render_mode!r}: it takes ansi, human or None")
        self.game = game
        self._render_mode = render_mode
        self._seed, self._index = seed_or_any(None), -1
        self.match = game.start(self._seed)
        self._totals = [0.0] * game.seats
        self._forfeited = False

    def reset(self, seed: int | None) -> None:
        """Deals game 0 of a study with this seed, or without one the next game."""
        self._index += 1
        if seed is not None:
            self._seed, self._index = seed_or_any(seed), 0
        self.match = self.game.start(self._seed, self._index)
        self._totals = _core.total_rewards(self.match._core)
        self._forfeited = False
        if self._render_mode == "human":
            self.render()

    @property
    def over(self) -> bool:
        return self._forfeited or self.match.over

    def observation(self, seat: int) -> NDArray[np.float32]:
        return observation_of(self.game, self.match._core, seat)

    def mask(self, seat: int) -> NDArray[np.int8]:
        mask = np.zeros(self.game.action_count, np.int8)
        if not self._forfeited:
            mask[self.match.legal(seat)] = 1
        return mask

    def step(self, actions: dict[int, Any]) -> list[float]:
        """Takes an action for each seat to act, and returns each seat's reward."""
        if self.over:
            raise InputError("the game is over; call reset")
        moves = {seat: self.game.move(actions[seat]) for seat in self.match.to_act}
        guilty = [seat for seat, move in moves.items() if not self.match._core.accepts(seat, move)]
        before = self._totals
        if guilty:
            self._forfeited = True
            signs = [-1.0 if seat in guilty else 1.0 for seat in range(self.game.seats)]
            self._totals = [0.0] * self.game.seats if self.game.cooperative else signs
        else:
            self.match.apply(*moves.values())
            self._totals = _core.total_rewards(self.match._core)
        if self._render_mode == "human":
            self.render()
        return [now - then for now, then in zip(self._totals, before, strict=True)]

    def info(self) -> dict[str, Any]:
        if self._forfeited:
            return {"ending": "illegal move", "score": 0.0}
        if not self.match.over:
            return {}
        outcome = self.match.outcome
        return {"ending": outcome.ending, "score": outcome.score}

    def render(self) -> str | None:
        if self._render_mode == "human":
            print(self.match)
        return str(self.match) if self._render_mode == "ansi" else None
