"""What never changes in a game: the map under its own names, the cards and the engine."""

from __future__ import annotations

import json
import operator
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from kibitz._core import InputError
from kibitz._core import pandemic as core
from kibitz.pandemic._decks import Card
from kibitz.pandemic._enums import CardType

Cities = Mapping[str, Mapping[str, Any]]

CITY_CARDS = core.world()
"""The world map: from each city's name to its "color", "pop" and "connects"."""

_WORLD = core.world()

NUMBERS = (
    "actions",
    "hand_limit",
    "cure_cards",
    "outbreak_limit",
    "stations",
    "infection_rates",
    "start_cubes",
    "start_cards",
    "eradication",
)
"""The game's options that `numbers` may set."""

_Numbers = tuple[tuple[str, str], ...]


def _option_text(value: object) -> str:
    return "+".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


class Atlas:
    """Shared by all games with the same map and settings."""

    def __init__(
        self, map_json: str, players: int, epidemics: int, start: str, numbers: _Numbers
    ) -> None:
        self._key = (map_json, players, epidemics, start, numbers)
        cities = json.loads(map_json) if map_json else _WORLD
        self.cards = {name: Card(name, CardType.CITY, cities[name]["color"]) for name in cities}
        self.colors: list[str] = list(dict.fromkeys(facts["color"] for facts in cities.values()))
        # The game counts the supply itself, since it can be written to: the engine gets plenty.
        settings = {"players": players, "epidemics": epidemics, "start": start, "cubes": 192}
        self.engine = core.Engine(
            {"rules": "paindemic", **settings, **dict(numbers)}, map_json, self.cards
        )
        self.variant = self.engine.variant()
        self.sites: dict[str, tuple[str, list[str]]] = {}
        for name, facts in cities.items():
            # The engine also follows a link that is spelt with other capitals or accents.
            found = self.engine.neighbors(name)
            as_given = sorted(facts["connects"]) == sorted(found)
            self.sites[name] = facts["color"], facts["connects"] if as_given else found
        self.numbers = self.engine.numbers()
        self.none_of_each = dict.fromkeys(self.colors, 0)
        if odd := [color for color in self.colors if ("cure", color) not in self.numbers]:
            raise InputError(f"cities: the colour {odd[0]!r} is spelt in two ways; choose one")
        if start not in cities:
            raise InputError(f"starting_city: {start!r} is not spelt as any key of cities")

    def __reduce__(self) -> tuple[Any, ...]:
        return _atlas, self._key


@lru_cache(maxsize=32, typed=True)
def _atlas(map_json: str, players: int, epidemics: int, start: str, numbers: _Numbers) -> Atlas:
    return Atlas(map_json, players, epidemics, start, numbers)


def map_text(cities: Cities) -> str:
    """The map as the engine reads it; empty for the world."""
    if cities == _WORLD:
        return ""
    if not isinstance(cities, Mapping):
        raise InputError(
            f"cities must be a dictionary like CITY_CARDS, not {type(cities).__name__}"
        )
    facts = {}
    for name, city in cities.items():
        try:
            facts[name] = {
                "color": city["color"],
                "pop": operator.index(city["pop"]),
                "connects": list(city["connects"]),
            }
            valid = all(isinstance(text, str) for text in (name, city["color"], *city["connects"]))
        except (KeyError, TypeError):
            valid = False
        if not valid:
            raise InputError(
                f'cities: {name!r} needs a "color" (a string), a "pop" (an integer) and '
                '"connects" (a list of names)'
            )
    return json.dumps(facts)


def atlas_for(map_json: str, players: int, commons: Mapping[str, Any]) -> Atlas:
    """Raises InputError for settings that cannot be played."""
    if not 1 <= players <= 4:
        raise InputError(f"a game takes 1 to 4 players, not {players}")
    try:
        cubes = operator.index(commons["number_cubes"])
    except TypeError:
        cubes = 0
    if cubes < 1:
        raise InputError(f"number_cubes must be 1 or more, not {commons['number_cubes']!r}")
    given = commons.get("numbers", {})
    if unknown := [name for name in given if name not in NUMBERS]:
        raise InputError(f"numbers cannot set {unknown[0]!r}; it takes {', '.join(NUMBERS)}")
    numbers = tuple((name, _option_text(value)) for name, value in given.items())
    return _atlas(map_json, players, commons["epidemic_cards"], commons["starting_city"], numbers)
