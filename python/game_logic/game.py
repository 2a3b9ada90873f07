"""A game, and the pieces that its getters return."""

from __future__ import annotations

import random
from array import array
from dataclasses import dataclass
from typing import Any

from game_logic.actions import Action, BuildFarm, BuildTurret, SpawnSoldier, Wait
from kibitz._core import towers

ErrorCode: dict[int, str] = dict(towers.CODES)
"""From a code to the text that Game.update returns. Codes above 0 end the game."""

_SIDES = (("left", False), ("right", True))
_OFF_EVERY_MAP = 1 << 16


@dataclass
class Soldier:
    """A soldier. It stands at Game.get_path()[position], whichever side it is on."""

    id: int
    max_hp: int
    range: int
    hp: int
    damage: int
    position: int
    name: str


@dataclass
class Turret:
    """A turret on the cell `cords`. Its range counts columns plus rows."""

    cords: tuple[int, int]
    attack: int
    id: int
    range: int


@dataclass
class Farm:
    """A farm on the cell `cords`."""

    cords: tuple[int, int]
    id: int


class Game:
    """One game, on a random map, with no turn limit.

    `seed` picks the map; without one it comes from the `random` module. Other keywords are the
    options of Kibitz's `towers`, such as rules="balanced", gold=500 or map="map.json".

    The getters return snapshots. A game can be copied and pickled.
    """

    def __init__(self, *, seed: int | None = None, **options: Any) -> None:
        if "turns" in options:
            raise TypeError("Game has no turn limit, so it takes no turns: stop calling update")
        self._options = {"rules": "classic", **options}
        self._seed = random.getrandbits(64) if seed is None else int(seed) % 2**64
        self._battle = towers.Battle(self._options, self._seed)
        self._settings = self._battle.settings()
        self._moves = array("H")

    def update(self, action_left: Action, action_right: Action) -> tuple[str, str]:
        """Play one turn, and return a value of ErrorCode for each side.

        A refused action counts as a wait. Once the game is over, nothing changes and both sides
        get the result.
        """
        moves = self._move(action_left, "left"), self._move(action_right, "right")
        self._moves.extend(moves)
        left, right = self._battle.update(*moves)
        return towers.CODES[left], towers.CODES[right]

    def get_path(self) -> list[tuple[int, int]]:
        """The cells of the path, from the left side's home to the right side's."""
        return self._battle.path()

    def get_obstacles(self) -> list[tuple[int, int]]:
        """The cells off the path on which nothing can be built."""
        return self._battle.obstacles()

    def get_map_size(self) -> tuple[int, int]:
        """The width and the height."""
        return int(self._settings["width"]), int(self._settings["height"])

    def get_soldiers(self) -> dict[str, list[Soldier]]:
        """Each side's soldiers, the most advanced first."""
        return {
            side: [
                Soldier(*row[:6], "range" if row[6] else "basic")
                for row in self._battle.soldiers(right)
            ]
            for side, right in _SIDES
        }

    def get_turrets(self) -> dict[str, list[Turret]]:
        """Each side's turrets, the oldest first."""
        attack, reach = int(self._settings["turret_damage"]), int(self._settings["turret_range"])
        return {
            side: [
                Turret(cell, attack, number, reach)
                for number, cell in enumerate(self._battle.buildings(right, False))
            ]
            for side, right in _SIDES
        }

    def get_farms(self) -> dict[str, list[Farm]]:
        """Each side's farms, the oldest first."""
        return {
            side: [
                Farm(cell, number)
                for number, cell in enumerate(self._battle.buildings(right, True))
            ]
            for side, right in _SIDES
        }

    def get_gold(self) -> dict[str, int]:
        """What each side can spend in the next turn."""
        return {side: self._battle.gold(right) for side, right in _SIDES}

    def get_income(self) -> dict[str, int]:
        """What each side earned in the last turn."""
        return {side: self._battle.income(right) for side, right in _SIDES}

    def copy(self) -> Game:
        """A game that goes on independently of this one."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _battle=self._battle.copy(), _moves=self._moves[:])
        return twin

    __copy__ = copy

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_battle"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._battle = towers.Battle(self._options, self._seed)
        for left, right in zip(self._moves[::2], self._moves[1::2], strict=True):
            self._battle.update(left, right)

    def _move(self, action: object, side: str) -> int:
        if not isinstance(action, Action) or action.side != side:
            return towers.NONSENSE
        if isinstance(action, Wait):
            return towers.WAIT
        if isinstance(action, SpawnSoldier) and isinstance(action.name, str):
            return towers.spawning(action.name.encode(errors="replace"))
        if isinstance(action, BuildTurret | BuildFarm):
            try:
                x, y = (max(-1, min(int(number), _OFF_EVERY_MAP)) for number in action.cords)
            except (TypeError, ValueError, OverflowError):
                return towers.NONSENSE
            return self._battle.building(isinstance(action, BuildFarm), x, y)
        return towers.NONSENSE
