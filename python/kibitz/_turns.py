"""Many positions at once: the ends of a turn, or those that a search shows to an evaluator."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar

from kibitz import _core
from kibitz._core import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from kibitz._game import Game, Move
    from kibitz._match import View

MAX_WIDTH = 100_000

_Self = TypeVar("_Self", bound="Positions")


class Positions:
    """Positions that follow from one view before any card is drawn. They hold no hidden card.

    A slice, a list of indices or a NumPy mask picks some of them, as in `positions[:10]`.
    """

    def __init__(self, game: Game, core: _core.Positions) -> None:
        self.game = game
        self._core = core

    def __len__(self) -> int:
        return self._core.size()

    def __getitem__(self: _Self, which: slice | ArrayLike) -> _Self:
        import numpy as np

        picked = np.atleast_1d(np.arange(len(self))[which])  # type: ignore[index]
        return type(self)(self.game, self._core.subset(picked.tolist()))

    def observations(self) -> NDArray[np.float32]:
        """A row for each position, as `View.observation()` gives for the seat whose turn it is."""
        import numpy as np

        rows = np.zeros((len(self), self.game.observation_size), np.float32)
        self._core.observe(rows)
        return rows

    def scores(self, evaluator: str = "network") -> NDArray[np.float32]:
        """By a built-in evaluator, on its own scale. Higher is better, and a win is highest."""
        return self._score(evaluator, as_chances=False)

    def chances(self, evaluator: str = "network") -> NDArray[np.float32]:
        """The same as chances of a win, from 0 to 1."""
        return self._score(evaluator, as_chances=True)

    def key(self, index: SupportsIndex) -> int:
        """A 64-bit number for one position, however it was reached."""
        return self._core.key(self._place(index))

    def data(self, index: SupportsIndex) -> dict[str, Any]:
        """One position, as `View.data` would give it."""
        return self._core.world(self._place(index)).data(0)

    def _score(self, evaluator: str, as_chances: bool) -> NDArray[np.float32]:
        import numpy as np

        scores = np.zeros(len(self), np.float32)
        self._core.score(evaluator, as_chances, scores)
        return scores

    def _place(self, index: SupportsIndex) -> int:
        return range(len(self))[operator.index(index)]

    def __repr__(self) -> str:
        return f"<{len(self)} {type(self).__name__} of {self.game.name}>"


class TurnEnds(Positions):
    """The distinct ends of a turn, from `View.turn_ends`, each with the line that leads there."""

    def line(self, index: SupportsIndex) -> list[Move]:
        """The moves to one end, for `Match.apply`. It includes every seat's waits on the way."""
        return [self.game.moves[move] for move in self._core.line(self._place(index))]

    def next_move(self, index: SupportsIndex, view: View) -> Move | None:
        """The move that leads on to one end. None once the game has passed it or gone elsewhere."""
        if view.game != self.game:
            raise InputError(f"this view is of {view.game}, and the ends are of {self.game}")
        move = self._core.next_move(self._place(index), view._world)
        return None if move is None else self.game.moves[move]
