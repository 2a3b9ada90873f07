"""A game that was added to a program of the user's, and so is not in this package.

Its rules run only in that program. A py: agent gets descriptions of them and of each view, which
src/bots/players/game_describer.cpp writes, behind the usual Game and View.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NoReturn

from kibitz._core import InputError
from kibitz._game import HOW_TO_ADD_A_GAME, Game, Move
from kibitz._match import View

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def _refuse(game: str, wanted: str) -> NoReturn:
    raise InputError(
        f"{wanted} needs the rules of {game}, which are in the program that started this agent and "
        f"not in the Python package. {HOW_TO_ADD_A_GAME}"
    )


class _Position:
    """Answers what a View asks of its world, as far as the description goes."""

    def __init__(self, game: str, told: dict[str, Any]) -> None:
        self._game = game
        self.told = told

    def to_act(self) -> int:
        return int(self.told["to_act"])

    def legal(self, seat: int, moves: tuple[Move, ...]) -> list[Move]:
        return [moves[number] for number in self.told["legal"][seat]]

    def accepts(self, seat: int, move: int) -> bool:
        return move in self.told["legal"][seat]

    def data(self, mask: int) -> Any:
        return self.told["data"]

    def text(self, mask: int) -> str:
        return str(self.told["text"])

    def idle_move(self) -> None:
        return None

    def sample(self, mask: int, seed: int) -> NoReturn:
        _refuse(self._game, "view.sample()")

    def packed(self, mask: int) -> NoReturn:
        _refuse(self._game, "Copying or pickling a view")


class _Rules:
    """Answers what a Game asks of its rules, as far as the description goes."""

    def __init__(self, game: str, moves: list[str]) -> None:
        self._game = game
        self.move_text = moves.__getitem__
        self.parse_move = {text: number for number, text in enumerate(moves) if text}.get

    def world(self, told: dict[str, Any]) -> _Position:
        return _Position(self._game, told)

    def start(self, seed: int, index: int) -> NoReturn:
        _refuse(self._game, "Dealing a match")


class OutsideView(View):
    """The view of an outside game. It has all but `sample`."""

    def observation(self) -> NDArray[np.float32]:
        import numpy as np

        values = np.zeros(self.game.observation_size, np.float32)
        position: Any = self._world
        values[:] = position.told["observations"][self.seat]
        return values


class OutsideGame(Game):
    """Has the moves, the settings and the layout of observations, but cannot deal or search."""

    _view_class = OutsideView

    def __init__(self, introduction: dict[str, Any]) -> None:
        facts = introduction["description"]
        self.name = introduction["game"]
        rules: Any = _Rules(self.name, facts["moves"])
        self._rules = rules
        self.seats = facts["seats"]
        self.action_count = len(facts["moves"])
        self.cooperative = facts["cooperative"]
        self.shared_control = facts["shared_control"]
        self.settings = facts["settings"]
        self.files = {key: text.encode() for key, text in introduction.get("files", {}).items()}
        self.agents = {}
        self._given = introduction["settings"]
        self._summary, self._help = "", {}
        self._source = introduction["source"]
        self._identity = facts["identity"]
        self._fields: list[tuple[str, int]] | str = facts["observation_fields"]

    def _layout(self) -> dict[str, int]:
        if isinstance(self._fields, str):
            raise InputError(self._fields)
        return dict(self._fields)

    def _entrant(self, spec: str) -> NoReturn:
        _refuse(self.name, f"The built-in agent {spec}")

    def __getstate__(self) -> NoReturn:
        _refuse(self.name, "Pickling the game")
