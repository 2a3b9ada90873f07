"""What a side can do in a turn. Game.update judges an action; making one checks nothing."""

from dataclasses import dataclass

__all__ = ["Action", "BuildFarm", "BuildTurret", "SpawnSoldier", "Wait"]


@dataclass(unsafe_hash=True)
class Action:
    """The base of the four actions. `side` is "left" or "right"."""

    side: str


class Wait(Action):
    """Buy nothing this turn."""


@dataclass(unsafe_hash=True)
class SpawnSoldier(Action):
    """Buy a soldier at the side's end of the path. `name` is a key of stats.SOLDIERS_STATS."""

    name: str


@dataclass(unsafe_hash=True)
class _Build(Action):
    x: int
    y: int

    @property
    def cords(self) -> tuple[int, int]:
        """The cell, as (x, y)."""
        return self.x, self.y


class BuildTurret(_Build):
    """Buy a turret on the free cell (x, y)."""


class BuildFarm(_Build):
    """Buy a farm on the free cell (x, y)."""
