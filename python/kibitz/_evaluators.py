"""Puts an evaluator written in Python inside a built-in search. The other end is turns.cpp."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from kibitz import _core
from kibitz._core import InputError
from kibitz._game import Game
from kibitz._turns import Positions

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Scorer = Callable[[_core.Positions], NDArray[np.float32]]

# Evaluators that are in no file, under the names that their SPECs give them while they are read.
_offered: dict[str, tuple[Game, object]] = {}
_numbers = itertools.count()


def paired(game: Game, spec: str, evaluator: object) -> _core.Entrant:
    """The search `spec` with this evaluator: an object, a class, or a partial of a class."""
    name = f"object-{next(_numbers)}"
    _offered[name] = game, evaluator
    try:
        joint = "," if ":" in spec else ":"
        return _core.Entrant.from_catalog(game._rules, f"{spec}{joint}eval=py:{name}")
    finally:
        del _offered[name]


def maker_for_core(rules: _core.Rules, reference: str) -> Callable[[], Scorer]:
    """C++ calls this on reading eval=py:REFERENCE, and then calls the result for each game."""
    from kibitz._loading import load_class

    evaluator: Any
    if reference in _offered:
        game, evaluator = _offered[reference]
    else:
        game, evaluator = Game.__new__(Game), load_class(reference)[0]
        game._adopt(rules)
    kind = evaluator.func if isinstance(evaluator, functools.partial) else evaluator
    if not callable(getattr(kind, "score", None)):
        name = getattr(kind, "__name__", repr(kind))
        raise InputError(f"{name} is no evaluator: that has a method score(self, positions)")
    is_class = isinstance(kind, type)
    return lambda: functools.partial(_scores, game, evaluator() if is_class else evaluator)


def _scores(game: Game, evaluator: Any, core: _core.Positions) -> NDArray[np.float32]:
    import numpy as np

    scores = np.array(evaluator.score(Positions(game, core)), np.float32, order="C", ndmin=1)
    name = f"{type(evaluator).__name__}.score"
    if scores.shape not in [(core.size(),), (core.size(), 1)]:
        raise InputError(
            f"{name} must return a number for each of {core.size()} positions, "
            f"not an array of shape {scores.shape}"
        )
    if not np.isfinite(scores).all():
        raise InputError(f"{name} returned NaN or an infinity")
    return scores
