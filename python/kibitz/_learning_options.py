"""The options that a batch and the PettingZoo and Gymnasium environments share."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from kibitz import _core
from kibitz._checks import whole_number
from kibitz._core import InputError
from kibitz._game import Game


@dataclass(frozen=True)
class LearningOptions:
    progress: float = 0.0
    skip_forced: bool = False
    agents: Mapping[int, str] = field(default_factory=dict)
    expert: str | None = None

    @classmethod
    def taken_from(cls, keywords: dict[str, Any]) -> LearningOptions:
        """Removes its own keywords, which leaves the game's options."""
        given = {each.name: keywords.pop(each.name, None) for each in fields(cls)}
        return cls(**{name: value for name, value in given.items() if value is not None})

    def __post_init__(self) -> None:
        if not (isinstance(self.progress, int | float) and 0 <= self.progress < math.inf):
            raise InputError(f"progress cannot be {self.progress!r}: it takes a number from 0 up")
        if not isinstance(self.skip_forced, bool):
            raise InputError(f"skip_forced cannot be {self.skip_forced!r}: it takes True or False")
        if not isinstance(self.agents, Mapping) or not all(
            isinstance(spec, str) for spec in self.agents.values()
        ):
            raise InputError("agents takes a SPEC for each of some seats, as in {1: 'random'}")
        if not isinstance(self.expert, str | None):
            raise InputError(f"expert cannot be {self.expert!r}: it takes a SPEC, such as 'best'")

    def learner_seats(self, game: Game) -> list[int]:
        taken = {whole_number("a seat in agents", seat, 0, game.seats - 1) for seat in self.agents}
        if len(taken) == game.seats:
            raise InputError("agents must leave at least one seat to the learner")
        return [seat for seat in range(game.seats) if seat not in taken]

    def for_core(self, game: Game) -> _core.LearningOptions:
        free = self.learner_seats(game)
        agents = [
            None if seat in free else game._entrant(self.agents[seat]) for seat in range(game.seats)
        ]
        experts = [] if self.expert is None else [game._entrant(self.expert)]
        return _core.LearningOptions(game._rules, agents, experts, self.progress, self.skip_forced)
