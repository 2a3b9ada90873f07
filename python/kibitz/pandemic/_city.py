"""A city on the board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kibitz._core import InputError

if TYPE_CHECKING:
    from kibitz.pandemic._table import Table


class City:
    """A city. Writing to `disease_cubes` or `research_station` changes the game."""

    def __init__(self, name: str, color: str, neighbors: list[str], cubes: dict[str, int]) -> None:
        self.name = name
        self.color = color
        self.neighbors = neighbors
        self.disease_cubes = cubes
        self.research_station = False

    def infect(
        self, game: Table, infection: int, color: str, outbreak_chain: object = None
    ) -> None:
        """Add `infection` cubes of the city's own colour in `game`, by the rules for outbreaks."""
        if color != self.color or outbreak_chain:
            raise InputError(f"{self.name} takes {self.color} only, and begins a chain of its own")
        game._infect(self.name, infection, f"Infection of {self.name}")

    def __copy__(self) -> City:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.neighbors = self.neighbors[:]
        twin.disease_cubes = self.disease_cubes.copy()
        return twin

    def __repr__(self) -> str:
        things = [f"{count} {color}" for color, count in self.disease_cubes.items() if count]
        if self.research_station:
            things.append("a station")
        return f"{self.name}: {', '.join(things) or 'empty'}"
