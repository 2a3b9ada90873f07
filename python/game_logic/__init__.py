"""The tower game under the interface of Bot Arena's game_logic package, on Kibitz's engine."""

from game_logic import stats
from game_logic.actions import Action, BuildFarm, BuildTurret, SpawnSoldier, Wait
from game_logic.game import ErrorCode, Farm, Game, Obstacle, Soldier, Turret

__all__ = [
    "Action",
    "BuildFarm",
    "BuildTurret",
    "ErrorCode",
    "Farm",
    "Game",
    "Obstacle",
    "Soldier",
    "SpawnSoldier",
    "Turret",
    "Wait",
    "stats",
]
