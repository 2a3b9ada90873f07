"""An evaluator in NumPy, for any of the built-in Pandemic searches.

kibitz study pandemic --agent planner:eval=py:examples/python/evaluator.py:CubesAndCards
"""

import sys

import numpy as np
from numpy.typing import NDArray

import kibitz


class CubesAndCards:
    """Likes cures and hands of one colour, and dislikes cubes, above all three in one city."""

    def __init__(self) -> None:
        self.colors: NDArray[np.float32] | None = None

    def score(self, positions: kibitz.Positions) -> NDArray[np.float32]:
        if self.colors is None:  # A row for each city, with a 1 in the column of its colour.
            names = positions.data(0)["map"]["colors"]
            self.colors = np.equal.outer(names, sorted(set(names))).astype(np.float32)
        rows, game = positions.observations(), positions.game
        cubes, cured, hands, stations = (
            rows[:, game.observation_fields[name]]
            for name in ("cubes", "cured", "hands", "stations")
        )
        held = (hands.reshape(-1, len(self.colors)) @ self.colors).reshape(
            len(rows), game.seats, -1
        )
        sets = np.minimum(held.max(axis=1), 5) ** 2 / 25
        progress = np.where(cured > 0, 1.5, sets).sum(axis=1)
        danger = np.einsum("ij,ij,ij->i", cubes, cubes, cubes)
        scores: NDArray[np.float32] = 2 * progress - 0.4 * danger + 0.15 * stations.sum(axis=1)
        return scores


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    mine = kibitz.BuiltIn("planner", CubesAndCards)
    print(kibitz.study(kibitz.Game("pandemic", rules="paindemic"), [mine, "greedy"], games=games))
