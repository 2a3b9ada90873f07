"""What an agent is, and the built-in ones as Python objects."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import SupportsIndex

from kibitz import _core
from kibitz._core import InputError
from kibitz._evaluators import paired
from kibitz._game import Game, Move
from kibitz._match import View, mask_of


class Agent(ABC):
    """Chooses moves from a View. Any class with `act` will do, derived from this one or not.

    Each game gets a new instance, so that no game depends on those before it. Keep what is slow to
    load, such as a network, at the top of the module or behind `functools.cache`.
    """

    @abstractmethod
    def act(self, view: View) -> SupportsIndex | str:
        """Returns one of `view.legal`, or its number or text."""

    def observe(self, view: View) -> None:  # noqa: B027
        """Optional. Called after the deal, and after every step up to the last."""


def observes(agent: object) -> bool:
    method = getattr(agent, "observe", None)
    return method is not None and getattr(method, "__func__", None) is not Agent.observe


class IllegalMove(InputError):
    """An agent's answer that the game refuses."""


def checked_move(view: View, answer: SupportsIndex | str) -> Move:
    try:
        move = view.game.move(answer)
    except InputError as error:
        raise IllegalMove(f"act returned something illegal: {error}") from None
    if not view._world.accepts(view.seat, move):
        shown = 12
        legal = ", ".join(each.text for each in view.legal[:shown])
        raise IllegalMove(
            f"act returned {move!r}, which is not among view.legal: {legal}"
            + (", ..." if len(view.legal) > shown else "")
        )
    return move


@dataclass(frozen=True)
class Advice:
    """A choice that a built-in agent considered.

    Attributes:
        line: The move, then the moves that the agent expects to follow.
        value: The expected payoff from 0 to 1, if the agent estimates one.
        reason: A few words, or none.
    """

    line: tuple[Move, ...]
    value: float | None
    reason: str


class BuiltIn(Agent):
    """A built-in agent, such as `BuiltIn("mcts:playouts=500")`, for your own to consult or extend.

    Pass on `observe` to let it follow the game. Without that, it takes each view as a new start.
    A search that takes `eval=` can be given an `evaluator` of yours: an object with a method
    `score(positions)`, or its class.
    """

    def __init__(self, spec: str = "best", evaluator: object = None) -> None:
        self.spec = spec
        self.evaluator = evaluator
        self._player: _core.Player | None = None
        self._seen: _core.Match | None = None

    def __repr__(self) -> str:
        if self.evaluator is None:
            return self.spec
        maker = getattr(self.evaluator, "func", self.evaluator)
        return f"{self.spec} with {getattr(maker, '__name__', type(maker).__name__)}"

    def observe(self, view: View) -> None:
        if self._player is None or not view.last_moves:
            self._begin(view)
        else:
            moves = view.last_moves
            self._player.observe(view._world, mask_of(moves), list(moves.values()))
            self._seen = view._world

    def act(self, view: View) -> Move:
        return view.game.moves[self._ready(view).act(view._world, view.seat)]

    def advise(self, view: View) -> list[Advice]:
        """The choices that it weighs, the best first. Asking does not commit it to any."""
        return [
            Advice(tuple(view.game.moves[move] for move in line), value, reason)
            for line, value, reason in self._ready(view).advise(view._world, view.seat)
        ]

    def _ready(self, view: View) -> _core.Player:
        if not view.legal:
            raise InputError("none of this view's seats is to act")
        return self._player if self._player and self._seen is view._world else self._begin(view)

    def _entrant(self, game: Game) -> _core.Entrant:
        if self.evaluator is None:
            return game._entrant(self.spec)
        return paired(game, self.spec, self.evaluator)

    def _begin(self, view: View) -> _core.Player:
        entrant = self._entrant(view.game)
        if entrant.ceiling:
            raise InputError(f"{self.spec} needs the hidden cards, and a view has none")
        self._seen = view._world
        seed = view.rng.getrandbits(64)
        self._player = _core.Player.begin(entrant, view._world, view._mask, seed)
        return self._player

    def __getstate__(self) -> dict[str, object]:
        """A copy has not yet seen any game."""
        return vars(self) | {"_player": None, "_seen": None}
