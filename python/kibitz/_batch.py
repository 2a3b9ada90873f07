"""Thousands of games stepped together in C++."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from kibitz import _core
from kibitz._checks import seed_or_any, thread_count, whole_number
from kibitz._core import InputError
from kibitz._game import Game, as_game
from kibitz._learning_options import LearningOptions

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

MAX_BATCH_BYTES = 16 << 30


class Batch:
    """`size` games that each take one decision at every step, for training by self-play.

    C++ writes straight into the arrays below, which stay the same objects for the batch's life:
    copy what you want to keep. A game that ends is dealt again within the same step. Seats that
    move at once are asked one after the other, and see nothing of each other's choice.

    Attributes:
        observations: float32 (size, observation_size), for the seat that must choose.
        masks: bool (size, action_count), true for its legal moves.
        seats: int64 (size,), that seat.
        rewards: float32 (size, seats), what the last step gave to each seat.
        done: bool (size,), whether the last step ended a game.
        scores: float32 (size,), that game's score, else 0.
        expert_actions: int64 (size,), what `expert` would play now, else -1.

    Args:
        progress: The reward for all of a game's progress, paid as it is made.
        skip_forced: Play forced moves, and let idle windows for events go by, without asking.
        agents: SPECs by seat. Those seats are played for you.
        expert: A SPEC whose move is given for each decision.
    """

    def __init__(
        self,
        game: Game | str,
        size: int,
        *,
        seed: int | None = None,
        threads: int = 1,
        progress: float = 0.0,
        skip_forced: bool = False,
        agents: Mapping[int, str] | None = None,
        expert: str | None = None,
    ) -> None:
        import numpy as np

        self.game = game = as_game(game)
        each = 4 * game.observation_size + 2 * game.action_count + _core.state_bytes(game._rules)
        self.size = size = whole_number("size", size, 1, MAX_BATCH_BYTES // each)
        self.observations = np.zeros((size, game.observation_size), np.float32)
        self.masks = np.zeros((size, game.action_count), np.bool_)
        self.seats = np.zeros(size, np.int64)
        self.rewards = np.zeros((size, game.seats), np.float32)
        self.done = np.zeros(size, np.bool_)
        self.scores = np.zeros(size, np.float32)
        self.expert_actions = np.full(size, -1, np.int64)
        # C++ keeps pointers into these, whatever becomes of the attributes.
        arrays = self.observations, self.masks, self.seats, self.rewards, self.done, self.scores
        self._arrays = (*arrays, self.expert_actions)
        options = LearningOptions(progress, skip_forced, agents or {}, expert).for_core(game)
        self._core = _core.Batch(options, min(thread_count(threads), size), *self._arrays)
        self.reset(seed)

    def reset(self, seed: int | None = None) -> None:
        """Deals every game anew. Row i plays games i, i + size, ... of a study with this seed."""
        self._core.reset(seed_or_any(seed))

    def step(self, actions: ArrayLike) -> None:
        """Plays a move in each game. An illegal one raises InputError, and then no game moves."""
        import numpy as np

        moves = np.asarray(actions)
        if moves.shape != self._arrays[2].shape or moves.dtype.kind not in "iu":
            raise InputError(
                f"actions takes {self.size} whole numbers, not {moves.dtype} of shape {moves.shape}"
            )
        self._core.step(np.ascontiguousarray(moves, np.int64))

    def __repr__(self) -> str:
        return f"Batch({self.game!r}, {self.size})"
