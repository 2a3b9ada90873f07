"""A game, and the pieces that its getters return."""

from __future__ import annotations

import json
import os
import random
from array import array
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from game_logic.actions import Action, BuildAction, BuildFarm, SpawnSoldier, Wait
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

    def get_position(self) -> int:
        return self.position


@dataclass
class Turret:
    """A turret on the cell `cords`. Its range counts columns plus rows."""

    cords: tuple[int, int]
    attack: int
    id: int
    range: int

    def get_coordinates(self) -> tuple[int, int]:
        return self.cords


@dataclass
class Farm:
    """A farm on the cell `cords`."""

    cords: tuple[int, int]
    id: int

    def get_coordinates(self) -> tuple[int, int]:
        return self.cords


class Obstacle(NamedTuple):
    """A blocked cell. Bot Arena first gave these as pairs and later as objects, so it is both."""

    x: int
    y: int

    @property
    def cords(self) -> tuple[int, int]:
        return self.x, self.y

    def __repr__(self) -> str:
        return repr(self.cords)


class Game:
    """One game, with no turn limit.

    `Game()` has the `classic` numbers and a random map. `Game("map.json")` is how the later Bot
    Arena makes one, and so has that version's rules, `arena`. The file may also be in `maps/`.

    `seed` picks the map; without one it comes from the `random` module. Other keywords are the
    options of Kibitz's `towers`, such as rules="balanced", gold=500 or map="map.json".

    The getters return snapshots. A game can be copied and pickled.
    """

    def __init__(
        self,
        map_path: str | os.PathLike[str] | None = None,
        *,
        seed: int | None = None,
        **options: Any,
    ) -> None:
        if "turns" in options:
            raise TypeError("Game has no turn limit, so it takes no turns: stop calling update")
        self._options = {"rules": "classic", **options}
        if map_path is not None:
            if "map" in options:
                raise TypeError("give the map once, as map_path or as map")
            self._options = {"rules": "arena", **options, "map": _found_map(Path(map_path))}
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

    def get_obstacles(self) -> list[Obstacle]:
        """The cells off the path on which nothing can be built."""
        return [Obstacle(*cell) for cell in self._battle.obstacles()]

    def get_map_size(self) -> tuple[int, int]:
        """The width and the height."""
        return int(self._settings["width"]), int(self._settings["height"])

    def get_soldiers(self) -> dict[str, list[Soldier]]:
        """Each side's soldiers, the most advanced first."""
        names = ("swordsman", "archer") if self._is_later() else ("basic", "range")
        return {
            side: [Soldier(*row[:6], names[row[6]]) for row in self._battle.soldiers(right)]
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
        """What each side earned in the last turn; under `arena`, what it earns in the next."""
        if self._is_later() and self._settings["income_rule"] == "flat":
            base, each = int(self._settings["income"]), int(self._settings["farm_income"])
            return {side: base + each * len(farms) for side, farms in self.get_farms().items()}
        return {side: self._battle.income(right) for side, right in _SIDES}

    def generate_random_map(
        self, map_path: str | os.PathLike[str], size_x: int = 10, size_y: int = 10
    ) -> None:
        """Write a new random map to a file, for Game(map_path). This game keeps its own."""
        other = Game(width=size_x, height=size_y)
        size = {"MAP_SIZE_X": size_x, "MAP_SIZE_Y": size_y}
        cells = {"path": other.get_path(), "obstacles": other.get_obstacles()}
        Path(map_path).write_text(json.dumps(size | cells), encoding="utf-8")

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

    def _is_later(self) -> bool:
        return self._settings["rules"] == "arena"

    def _move(self, action: object, side: str) -> int:
        if not isinstance(action, Action) or action.side != side:
            return towers.NONSENSE
        if isinstance(action, Wait):
            return towers.WAIT
        if isinstance(action, SpawnSoldier) and isinstance(action.name, str):
            return towers.spawning(action.name.encode(errors="replace"))
        if isinstance(action, BuildAction):
            try:
                x, y = (max(-1, min(int(number), _OFF_EVERY_MAP)) for number in action.cords)
            except (TypeError, ValueError, OverflowError):
                return towers.NONSENSE
            return self._battle.building(isinstance(action, BuildFarm), x, y)
        return towers.NONSENSE


def _found_map(path: Path) -> str:
    """As an absolute path, so that a pickled game finds it from another folder."""
    in_maps = "maps" / path
    return str((in_maps if in_maps.is_file() and not path.is_file() else path).absolute())
