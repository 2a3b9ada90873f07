"""A game's rules and its moves."""

from __future__ import annotations

import operator
import re
from functools import cached_property
from typing import Any, SupportsIndex

from kibitz import _core
from kibitz._checks import MAX_SEED, seed_or_any, whole_number
from kibitz._core import InputError
from kibitz._match import Match, View

GAMES: tuple[str, ...] = tuple(_core.game_names())

HOW_TO_ADD_A_GAME = (
    "To deal, search or batch a game of your own from Python, the package must be built with it: "
    "put its class in src/games/NAME of a clone, with write_features beside it for observations, "
    "add it to src/catalog/catalog.cpp, and run `pip install .` there. Without that, your own "
    "program seats py: agents and has BatchRunner in C++. See docs/adding-games.md."
)


class Move(int):
    """A move's number, which also knows its notation: `move.text`, or `str(move)`.

    The number depends on the rules alone, so it can index a policy's output.
    """

    text: str

    def __new__(cls, number: int, text: str) -> Move:
        move = super().__new__(cls, number)
        move.text = text
        return move

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (int(self), self.text)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Move({int(self)}, {self.text!r})"


def setting_text(value: object) -> str:
    """A value as `--set` spells it."""
    return "+".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def python_evaluator_in(spec: str) -> re.Match[str] | None:
    """Where a built-in agent's SPEC says eval=py:FILE:CLASS. The first group is FILE:CLASS."""
    if re.match(r"\s*(py|exec|gm|llm)\s*:", spec, re.I):
        return None
    return re.search(r"(?<=[:,])\s*eval\s*=\s*py\s*:([^,]*)", spec, re.I)


class Game:
    """A game with its options settled, as in `Game("hanabi", players=3)`. It never changes.

    `kibitz list GAME` gives the options. A bad one raises InputError.

    Attributes:
        name: One of GAMES.
        seats: How many play. Seats count from 0.
        action_count: Every move's number is below this.
        cooperative: All seats share one payoff.
        shared_control: One agent may play every seat.
        settings: Every option, defaults included, as text.
        files: The contents of the options that name files.
        agents: The built-in agents' names, each with a line about it.
    """

    _view_class = View

    def __init__(self, name: str, /, **settings: object) -> None:
        given = {key: setting_text(value) for key, value in settings.items()}
        try:
            self.__setstate__((str(name), given, {}))
        except InputError as error:
            if not str(error).startswith("unknown game"):
                raise
            raise InputError(f"{error}\n{HOW_TO_ADD_A_GAME}") from None

    def __getstate__(self) -> tuple[str, dict[str, str], dict[str, bytes]]:
        return self.name, self._asked, self.files

    def __setstate__(self, state: tuple[str, dict[str, str], dict[str, bytes]]) -> None:
        self._adopt(_core.Rules(*state))
        self._asked = state[1]

    def _adopt(self, rules: _core.Rules) -> None:
        self._rules = rules
        facts = self._rules.describe()
        self.name: str = facts["name"]
        self.seats: int = facts["seats"]
        self.action_count: int = facts["action_count"]
        self.cooperative: bool = facts["cooperative"]
        self.shared_control: bool = facts["shared_control"]
        self.settings: dict[str, str] = facts["settings"]
        self.files: dict[str, bytes] = self._rules.files()
        self.agents: dict[str, str] = facts["agents"]
        self._given: dict[str, str] = facts["given"]
        # As the user gave them, so that other defaults can follow when one is changed.
        self._asked: dict[str, str] = self._given
        self._summary: str = facts["summary"]
        self._help: dict[str, str] = facts["help"]
        self._source: str = facts["source"]
        self._identity: str = facts["identity"]
        self._entrants: dict[str, _core.Entrant] = {}

    def start(self, seed: int | None = None, index: int = 0) -> Match:
        """Deals a match. It has the luck of game `index` in a study with this seed."""
        origin = seed_or_any(seed), whole_number("index", index, 0, MAX_SEED)
        return Match(self, self._rules.start(*origin), origin)

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """Every move, by its number. A number that stands for no move has empty text."""
        text = self._rules.move_text
        return tuple(Move(number, text(number)) for number in range(self.action_count))

    def move(self, move: SupportsIndex | str) -> Move:
        """The move with this number or notation. Whether it is legal is another question."""
        if isinstance(move, str):
            number = self._rules.parse_move(move)
            if number is None:
                number = self._rules.parse_move(" ".join(move.lower().split()))
            if number is None:
                hint = _core.did_you_mean(move, [each.text for each in self.moves if each.text])
                raise InputError(f"{move!r} is no move of {self.name}{hint}")
            return self.moves[number]
        try:
            number = operator.index(move)
        except TypeError:
            raise InputError(
                f"{move!r} is no move: give one of the legal moves, its number or its text"
            ) from None
        if not 0 <= number < self.action_count:
            raise InputError(f"{number} is no move: they run from 0 to {self.action_count - 1}")
        return self.moves[number]

    @cached_property
    def observation_fields(self) -> dict[str, slice]:
        """Where each named part of `View.observation()` lies."""
        fields, start = {}, 0
        for name, size in self._layout().items():
            fields[name] = slice(start, start + size)
            start += size
        return fields

    @cached_property
    def observation_size(self) -> int:
        """The length of `View.observation()`."""
        return sum(self._layout().values())

    def _layout(self) -> dict[str, int]:
        return _core.layout(self._rules)

    def _entrant(self, spec: str) -> _core.Entrant:
        if spec not in self._entrants:
            # A Python evaluator needs no worker here, and a debugger can follow it.
            in_process = python_evaluator_in(spec) is not None
            resolve = _core.Entrant.from_catalog if in_process else _core.Entrant.resolve
            self._entrants[spec] = resolve(self._rules, spec)
        return self._entrants[spec]

    def __copy__(self) -> Game:
        return self

    def __deepcopy__(self, memo: object) -> Game:
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __repr__(self) -> str:
        settings = "".join(f", {key}={value!r}" for key, value in self._given.items())
        return f"Game({self.name!r}{settings})"


def as_game(game: Game | str, settings: dict[str, object] | None = None) -> Game:
    if not isinstance(game, Game):
        return Game(game, **(settings or {}))
    if game.name not in GAMES:
        raise InputError(f"{game.name} is not in the Python package. {HOW_TO_ADD_A_GAME}")
    if settings:
        raise InputError(f"{game} has its options already; give its name instead, or no settings")
    return game
