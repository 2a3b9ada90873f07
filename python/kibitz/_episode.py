"""What the PettingZoo and Gymnasium environments share: one game after another, with rewards."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kibitz import _core
from kibitz._checks import seed_or_any
from kibitz._core import InputError
from kibitz._game import Game, setting_text
from kibitz._learning_options import LearningOptions
from kibitz._match import SEATS, Match, observation_of

RENDER_MODES = ["ansi", "human"]
MOST_DEALS_PASSED = 1000


class Episodes:
    def __init__(self, game: Game, render_mode: str | None, options: LearningOptions) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise InputError(f"render_mode cannot be {render_mode!r}: it takes ansi, human or None")
        self.game = game
        self._render_mode = render_mode
        self._options = options
        self._seed, self._index = seed_or_any(None), -1
        self._engine = _core.Episode(options.for_core(game))
        # The game of the present episode, which the options of `reset` may have changed.
        self._engine_game = game
        self._begin(game.start(self._seed), 0)

    def reset(self, seed: int | None, options: Mapping[str, object] | None) -> None:
        """Deals game 0 of a study with this seed, or without one the next game."""
        game, match = self._read(options)
        if seed is not None:
            self._seed, self._index = seed_or_any(seed), -1
        for _ in range(1 if match else MOST_DEALS_PASSED):
            self._index += 1
            start = match or game.start(self._seed, self._index)
            self._begin(start, _core.agents_seed(self._seed, self._index))
            if self.to_act:
                break
        else:
            raise InputError("with these options, the game ends before the learner has a choice")
        if self._render_mode == "human":
            self.render()

    def _read(self, options: Mapping[str, object] | None) -> tuple[Game, Match | None]:
        if not isinstance(options, Mapping | None):
            raise InputError(f"options takes a dict, not {options!r}")
        settings = dict(options or {})
        match = settings.pop("match", None)
        if match is not None:
            if not isinstance(match, Match) or settings:
                raise InputError("the option match takes a kibitz.Match, and no other option")
            game, match = match.game, match.copy()
        elif settings:
            given = {str(key): setting_text(value) for key, value in settings.items()}
            files = {key: text for key, text in self.game.files.items() if key not in given}
            game = Game.__new__(Game)
            game.__setstate__((self.game.name, self.game._asked | given, files))
        else:
            return self.game, None
        if _shape(game) != _shape(self.game):
            raise InputError(
                f"{game} has other seats, actions or observations than {self.game}; "
                "make a new environment for it"
            )
        return game, match

    def _begin(self, start: Match, agents_seed: int) -> None:
        if start.game != self._engine_game:
            self._engine = _core.Episode(self._options.for_core(start.game))
            self._engine_game = start.game
        self._start, self._agents_seed = start, agents_seed
        self._chosen: list[int] = []
        self._totals = [0.0] * self.game.seats
        self._forfeited = False
        self._engine.begin(start._core, agents_seed)
        self._look()

    def _look(self) -> None:
        self.match = Match(self._start.game, self._engine.match(), self._start._origin)
        self.to_act = SEATS[self._engine.waiting()]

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
        """Takes an action for each seat in `to_act`, and returns each seat's reward."""
        if self.over:
            raise InputError("the game is over; call reset")
        seats = range(self.game.seats)
        moves = {seat: self.match.game.move(actions[seat]) for seat in self.to_act}
        guilty = [seat for seat, move in moves.items() if not self.match._core.accepts(seat, move)]
        before = self._totals
        if guilty:
            self._forfeited = True
            signs = [-1.0 if seat in guilty else 1.0 for seat in seats]
            self._totals = [0.0] * self.game.seats if self.game.cooperative else signs
        else:
            for move in moves.values():
                self._engine.choose(move)
                self._chosen.append(int(move))
            self._look()
            self._totals = [self._engine.reward_so_far(seat) for seat in seats]
        if self._render_mode == "human":
            self.render()
        return [now - then for now, then in zip(self._totals, before, strict=True)]

    def info(self, seat: int) -> dict[str, Any]:
        if self._forfeited:
            return {"ending": "illegal move", "score": 0.0}
        if self.match.over:
            outcome = self.match.outcome
            return {"ending": outcome.ending, "score": outcome.score}
        if self._options.expert is not None and seat in self.to_act:
            return {"expert_action": self._engine.expert_move(seat)}
        return {}

    def render(self) -> str | None:
        if self._render_mode == "human":
            print(self.match)
        return str(self.match) if self._render_mode == "ansi" else None

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_engine"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Agents cannot be copied, so a copy plays the episode again with new ones."""
        vars(self).update(state)
        self._engine = _core.Episode(self._options.for_core(self._engine_game))
        self._engine.begin(self._start._core, self._agents_seed)
        for move in self._chosen:
            self._engine.choose(move)


def _shape(game: Game) -> tuple[object, ...]:
    return game.name, game.seats, game.action_count, game.observation_fields
