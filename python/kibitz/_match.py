"""A game in progress, and what its seats know of it."""

from __future__ import annotations

import hashlib
import json
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, SupportsIndex

from kibitz import _core
from kibitz._checks import seed_or_any, whole_number
from kibitz._core import InputError
from kibitz._turns import MAX_WIDTH, TurnEnds

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from kibitz._game import Game, Move

# The seats in each bit mask.
SEATS = tuple(tuple(seat for seat in range(8) if mask >> seat & 1) for mask in range(256))


def mask_of(seats: Iterable[int]) -> int:
    return sum({1 << seat for seat in seats})


def observation_of(game: Game, match: _core.Match, seat: int) -> NDArray[np.float32]:
    import numpy as np  # Slow to import, and many agents never need it.

    values = np.zeros(game.observation_size, np.float32)
    _core.observe(match, seat, values)
    return values


@dataclass(frozen=True)
class Outcome:
    """How a match stands, or how it ended.

    Attributes:
        payoffs: By seat, from 0 to 1. Only a win is 1, and a draw is 0.5. Zeros until the end.
        score: The game's own number: cures, fireworks, or the first seat's payoff.
        turns: Turns played.
        ending: A few words, such as "outbreaks". Empty until the end.
        measures: The game's other figures. One that is taken by seat is a list.
    """

    payoffs: list[float]
    score: float
    turns: int
    ending: str
    measures: dict[str, Any]


@dataclass(frozen=True)
class RecordStart:
    """The first steps of a record, as the place that a match goes on from."""

    text: str
    steps: int


class Match:
    """One game, from `Game.start`, `View.sample` or `load_record`. It can be copied and pickled.

    It holds the true state, so agents are given a View instead.
    """

    __slots__ = ("_core", "_origin", "game")

    def __init__(
        self, game: Game, core: _core.Match, origin: tuple[int | View | RecordStart, int]
    ) -> None:
        self.game = game
        self._core = core
        # The arguments of Game.start, or a view or a record with the seed of the luck after it.
        self._origin = origin

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that must choose now: none at the end, and several if they move at once."""
        return SEATS[self._core.to_act()]

    @property
    def over(self) -> bool:
        return not self._core.to_act()

    @property
    def outcome(self) -> Outcome:
        return Outcome(**self._core.outcome())

    @property
    def history(self) -> list[dict[int, Move]]:
        """The moves of each step so far, by seat."""
        return [self._step(index) for index in range(self._core.step_count())]

    def legal(self, seat: int | None = None) -> list[Move]:
        """The moves that a seat may play now; by default, the one seat that is to act."""
        return self._core.legal(self._seat(seat), self.game.moves)

    def apply(self, *moves: SupportsIndex | str) -> None:
        """Plays a move for each seat in `to_act`, given as a Move, its number or its text.

        An illegal move raises InputError and changes nothing.
        """
        self._core.apply([self.game.move(move) for move in moves])

    def view(self, seats: int | Iterable[int] | None = None) -> View:
        """What a seat knows, or several between them; by default, the one seat that is to act.

        With `()`, it is what an onlooker knows.
        """
        if isinstance(seats, Iterable):
            return self._view(mask_of(self._seat(seat) for seat in seats))
        return self._view(1 << self._seat(seats))

    def decisions(self) -> Iterator[tuple[View, Move]]:
        """Each move so far, with what its seat knew when it chose."""
        source, seed = self._origin
        if isinstance(source, View):
            earlier = source.sample(seed)
        else:
            earlier = Match(self.game, self._core.rewound(), self._origin)
        for moves in self.history:
            for seat, move in moves.items():
                yield earlier.view(seat), move
            earlier.apply(*moves.values())

    def copy(self) -> Match:
        """An independent match with the same future luck. `view().sample()` draws new luck."""
        return Match(self.game, self._core.clone(), self._origin)

    def play_out(self, agent: str = "random", seed: int | None = None) -> Outcome:
        """Lets a built-in agent, given as a SPEC, play every seat to the end at C++ speed."""
        self._core = self.game._entrant(agent).play_out(self._core, seed_or_any(seed))
        return self.outcome

    def record(self, players: Sequence[str] | None = None) -> str:
        """The match as the text of a record, for `kibitz replay`. `players` names the seats."""
        if isinstance(self._origin[0], View):
            raise InputError("a sampled match has no record, since it was never dealt")
        names = ["python"] * self.game.seats if players is None else list(players)
        if len(names) != self.game.seats:
            raise InputError(f"players must have a name for each of the {self.game.seats} seats")
        return self._core.record(names)

    def _seat(self, seat: int | None) -> int:
        if seat is not None:
            return whole_number("seat", seat, 0, self.game.seats - 1)
        seats = SEATS[self._core.to_act()]
        if len(seats) > 1:
            raise InputError(f"seats {seats} choose at once, so name the seat")
        return seats[0] if seats else 0

    def _step(self, index: int) -> dict[int, Move]:
        return {seat: self.game.moves[move] for seat, move in self._core.step(index).items()}

    def _view(self, mask: int, rng: random.Random | None = None) -> View:
        steps = self._core.step_count()
        last_moves = self._step(steps - 1) if steps else {}
        world = self._core.sample(mask, 0)
        return View(self.game, world, mask, last_moves, self._core.events(mask), rng)

    def __copy__(self) -> Match:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Match:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        steps = [[int(move) for move in step.values()] for step in self.history]
        return _match_again, (self.game, self._origin, steps)

    def __str__(self) -> str:
        """The table as an onlooker sees it."""
        return self._core.text(0)

    def __repr__(self) -> str:
        state = "over" if self.over else f"to_act={self.to_act}"
        return f"<Match of {self.game.name}, {self._core.step_count()} steps, {state}>"


def _match_again(game: Game, origin: tuple[Any, int], steps: list[list[int]]) -> Match:
    source, number = origin
    if isinstance(source, RecordStart):
        match = Match(game, _core.read_record(source.text, source.steps, number), origin)
    else:
        match = source.sample(number) if isinstance(source, View) else game.start(source, number)
    for moves in steps[len(match.history) :]:
        match.apply(*moves)
    return match


class View:
    """What some seats know of a match at one moment. `str(view)` is the table as text.

    It has no way back to the match: the cards that its seats cannot see are not in it.

    Attributes:
        game: The rules.
        seats: Whose knowledge this is.
        seat: The one among them that must choose now, else the first. None for an onlooker.
        last_moves: The step that led here, by seat. Empty after the deal.
        events: What the seats saw happen in that step. Each has a "kind" and a "text".
    """

    def __init__(
        self,
        game: Game,
        world: _core.Match,
        mask: int,
        last_moves: dict[int, Move],
        events: list[dict[str, Any]],
        rng: random.Random | None = None,
    ) -> None:
        self.game = game
        self.seats = SEATS[mask]
        self.last_moves = last_moves
        self.events = events
        choosers = SEATS[world.to_act() & mask] or self.seats
        self.seat: int = choosers[0] if choosers else None  # type: ignore[assignment]
        # Sampled from the view, so that it shows the same view and tells nothing more.
        self._world = world
        self._mask = mask
        if rng is not None:
            self.rng = rng

    @cached_property
    def rng(self) -> random.Random:
        """The agent's own luck. An agent that takes all its luck from here repeats its games."""
        return random.Random(seed_or_any(None))

    @cached_property
    def legal(self) -> list[Move]:
        """The moves that `seat` may play now."""
        return self._world.legal(self.seat, self.game.moves) if self.seats else []

    @cached_property
    def data(self) -> dict[str, Any]:
        """All that the seats know, as the game's page in the docs describes it."""
        return self._world.data(self._mask)

    @property
    def over(self) -> bool:
        return not self._world.to_act()

    @cached_property
    def key(self) -> int:
        """A 64-bit number for the position as these seats know it, however it was reached."""
        quick = _core.quick_key(self._world) if isinstance(self._world, _core.Match) else None
        if quick is not None:
            return quick
        text = json.dumps([self.seats, self.data], sort_keys=True)
        return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), "big")

    def turn_ends(
        self, *, width: int | None = None, evaluator: str = "formula", events: bool = False
    ) -> TurnEnds:
        """The distinct ways in which this turn can end, before any card is drawn.

        Args:
            width: Carry on only this many positions after each action. By default, all.
            evaluator: The built-in evaluator that picks them.
            events: Also try the events that change the board. They multiply the ends, so give a
                width as well.
        """
        if not self.legal:
            raise InputError("none of this view's seats is to act")
        if not isinstance(self._world, _core.Match):
            raise InputError(f"turn_ends needs the rules of {self.game.name} in the Python package")
        most = 0 if width is None else whole_number("width", width, 1, MAX_WIDTH)
        return TurnEnds(
            self.game, _core.turn_ends(self._world, self._mask, most, evaluator, events)
        )

    def sample(self, seed: int | None = None) -> Match:
        """A match that these seats cannot tell from the real one, to play on and to search.

        Hidden cards and later luck are drawn afresh, by default from `rng`.
        """
        seed = self.rng.getrandbits(64) if seed is None else seed_or_any(seed)
        return Match(self.game, self._world.sample(self._mask, seed), (self, seed))

    def observation(self) -> NDArray[np.float32]:
        """What `seat` knows, as `game.observation_size` numbers from 0 to 1."""
        if not self.seats:
            raise InputError("an observation is for a seat, and this is an onlooker's view")
        return observation_of(self.game, self._world, self.seat)

    def mask(self) -> NDArray[np.bool_]:
        """For each move's number, whether it is in `legal`."""
        import numpy as np

        mask = np.zeros(self.game.action_count, np.bool_)
        mask[self.legal] = True
        return mask

    def __reduce__(self) -> tuple[Any, ...]:
        packed = self._world.packed(self._mask)
        parts = self._mask, self.last_moves, self.events
        return _view_again, (self.game, self.game._source, packed, *parts), {"seat": self.seat}

    def __str__(self) -> str:
        return self._world.text(self._mask)

    def __repr__(self) -> str:
        return f"<View of {self.game.name}, seats={self.seats}>"


def _view_again(game: Game, source: str, packed: str, *parts: Any) -> View:
    if source != game._source:
        raise InputError("this view or sampled match was pickled by another version of Kibitz")
    return View(game, game._rules.world(packed), *parts)
