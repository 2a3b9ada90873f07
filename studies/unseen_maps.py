"""Compares Pandemic's built-in network with one adapted to each of ten games that it has not met.

    ./dev python studies/unseen_maps.py FOLDER

The maps are made in another way than those of `train --generated`: they are Gabriel graphs on
random points, with a few long links, and are coloured in sectors. Work that is done is kept.
"""

import argparse
import itertools
import json
import math
import random
import statistics
import subprocess
from pathlib import Path
from typing import Any

SEED = 20270102
LONG_LINKS = 3
# Colours, cities of each, and options.
GAMES = (
    (3, 8, "players=2 epidemics=4 cure_cards=3 cubes=16"),
    (3, 12, "players=3 epidemics=6 rules=paindemic"),
    (3, 16, "players=5 epidemics=7 actions=3"),
    (4, 10, "players=3 epidemics=6"),
    (4, 12, "players=1 epidemics=6 hand_limit=9 outbreak_limit=6"),
    (4, 15, "players=4 epidemics=7 stations=3 infection_rates=3+3+3+4+4"),
    (5, 12, "players=3 epidemics=6"),
    (5, 10, "players=2 epidemics=5 rules=paindemic cure_cards=4 eradication=false"),
    (6, 10, "players=4 epidemics=6 cure_cards=4 actions=5 cubes=18"),
    (6, 9, "players=2 epidemics=5 cure_cards=4 hand_limit=6"),
)


def random_map(colors: int, each: int, rng: random.Random) -> dict[str, Any]:
    points = [(rng.uniform(-1.5, 1.5), rng.uniform(-1, 1)) for _ in range(colors * each)]
    points.sort(key=lambda point: math.atan2(point[1], point[0]))
    squares = [[math.dist(a, b) ** 2 for b in points] for a in points]
    pairs = list(itertools.combinations(range(len(points)), 2))
    links = {
        (a, b)
        for a, b in pairs
        if all(
            to_a + to_b >= squares[a][b] for to_a, to_b in zip(squares[a], squares[b], strict=True)
        )
    }
    links.update(rng.sample(pairs, LONG_LINKS))
    return {
        f"city{city}": {
            "color": f"color{city // each}",
            "connects": [f"city{b}" for a, b in sorted(links) if a == city],
        }
        for city in range(len(points))
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--kibitz", default="build/release/bin/kibitz")
    parser.add_argument("--training", default="10000", help="games to adapt each network in")
    parser.add_argument("--games", default="300", help="games to measure each network in")
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    print("colours cities  built-in adapted  (luck-corrected)  options")
    rows = []
    for number, (colors, each, options) in enumerate(GAMES):
        path = given.folder / f"map{number}.json"
        path.write_text(json.dumps(random_map(colors, each, random.Random(SEED + number))))
        game = ["pandemic", *(f"--set={setting}" for setting in [f"map={path}", *options.split()])]
        network = given.folder / f"network{number}"
        train = ["train", *game, "--from=built-in", "--games", given.training, "--out", network]
        subprocess.run([given.kibitz, *train], check=True, stdout=subprocess.DEVNULL)
        agents = ["--agent=value", f"--agent=value:weights={network / 'weights.bin'}"]
        study = ["study", *game, *agents, "--games", given.games, f"--seed={SEED}", "--json"]
        output = subprocess.check_output(
            [given.kibitz, *study, "--out", given.folder / f"study{number}"]
        )
        results = json.loads(output)["results"]
        row = [result["win_rate"] for result in results]
        row += [result["luck_corrected"]["win_rate"] for result in results]
        rows.append(row)
        print(f"{colors:7} {colors * each:6}", *(f"{rate:8.1%}" for rate in row), "", options)
    for name, first in (("Plain", 0), ("Luck-corrected", 2)):
        gains = [100 * (row[first + 1] - row[first]) for row in rows]
        # Student's t for ten games, at 95%.
        margin = 2.262 * statistics.stdev(gains) / math.sqrt(len(gains))
        print(f"{name}: adapting gains {statistics.mean(gains):.1f} ± {margin:.1f} points")


if __name__ == "__main__":
    main()
