"""The numbers that Game() plays with, read from the engine's `classic` rules.

Changing them here changes no game: give Game its options instead, as in Game(gold=500).
"""

from kibitz._core.towers import Battle as _Battle

_CLASSIC = _Battle({"rules": "classic"}, 0).settings()


def _soldier(kind: str) -> dict[str, int]:
    options = {"max_hp": "hp", "damage": "damage", "range": "range", "cost": "cost"}
    return {key: int(_CLASSIC[f"{kind}_{option}"]) for key, option in options.items()}


SOLDIERS_STATS = {"basic": _soldier("melee"), "range": _soldier("ranged")}
COST = {building: int(_CLASSIC[f"{building}_cost"]) for building in ("turret", "farm")}
START_GOLD = int(_CLASSIC["gold"])
PASSIVE_GOLD = int(_CLASSIC["income"])
FARM_GOLD = int(_CLASSIC["farm_income"])
OBSTACLES_AMOUNT = int(_CLASSIC["obstacles"])
MAP_SIZE_X = int(_CLASSIC["width"])
MAP_SIZE_Y = int(_CLASSIC["height"])
MAP_SIZE = (MAP_SIZE_X, MAP_SIZE_Y)
