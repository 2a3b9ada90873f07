"""What a side can do in a turn. Game.update judges an action; making one checks nothing.

`str(action)` is its spelling in Bot Arena's logs and protocol, such as "T 3 0".
"""

from collections.abc import Sequence
from dataclasses import dataclass

from kibitz._core import InputError

__all__ = [
    "Action",
    "BuildAction",
    "BuildFarm",
    "BuildTurret",
    "SpawnSoldier",
    "Wait",
    "str_to_action",
    "str_to_actions",
]


@dataclass(unsafe_hash=True)
class Action:
    """The base of the four actions. `side` is "left" or "right"."""

    side: str


class Wait(Action):
    """Buy nothing this turn."""

    def __str__(self) -> str:
        return "W"


@dataclass(unsafe_hash=True)
class SpawnSoldier(Action):
    """Buy a soldier at the side's end of the path. `name` is a key of stats.SOLDIERS_STATS."""

    name: str

    def __str__(self) -> str:
        return f"S {self.name}"


@dataclass(unsafe_hash=True)
class BuildAction(Action):
    """The base of the two that build. Numbers may come as text, straight from a bot's line."""

    x: int
    y: int

    def __post_init__(self) -> None:
        self.x, self.y = (
            int(n) if isinstance(n, str) and n.removeprefix("-").isdecimal() else n
            for n in self.cords
        )

    @property
    def cords(self) -> tuple[int, int]:
        """The cell, as (x, y)."""
        return self.x, self.y


class BuildTurret(BuildAction):
    """Buy a turret on the free cell (x, y)."""

    def __str__(self) -> str:
        return f"T {self.x} {self.y}"


class BuildFarm(BuildAction):
    """Buy a farm on the free cell (x, y)."""

    def __str__(self) -> str:
        return f"F {self.x} {self.y}"


_BY_LETTER = {"W": Wait, "S": SpawnSoldier, "T": BuildTurret, "F": BuildFarm}


def _words(text: str | Sequence[str]) -> list[str]:
    return text.split() if isinstance(text, str) else list(text)


def str_to_action(string: str | Sequence[str], side: str) -> Action:
    """The action that `str` spells so, from its text or its words."""
    try:
        letter, *rest = _words(string)
        action: Action = _BY_LETTER[letter](side, *rest)
    except (KeyError, TypeError, ValueError):
        raise InputError(f"{string!r} is none of W, S NAME, T X Y and F X Y") from None
    return action


def str_to_actions(string: str | Sequence[str]) -> tuple[Action, Action]:
    """Both sides' actions, from a line of a log such as "S archer | T 3 0"."""
    left, _, right = " ".join(_words(string)).partition("|")
    return str_to_action(left, "left"), str_to_action(right, "right")
