"""Reviews a folder of records with `kibitz advise`, and counts what the reviews find.

    ./dev python bench/coach/review_games.py FOLDER

It gives the share of turns that are called mistakes and the CPU time. For the files of
plant_slips.py it also counts the slips that come first. Each review is kept beside its record, so
a run that is stopped goes on where it was.
"""

import argparse
import json
import resource
import subprocess
from pathlib import Path
from typing import Any


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def review_of(kibitz: str, record: Path) -> dict[str, Any]:
    kept = record.with_suffix(".review")
    if not kept.exists():
        before = cpu_seconds()
        output = subprocess.check_output([kibitz, "advise", record, "--json"])
        kept.write_text(json.dumps({**json.loads(output), "seconds": cpu_seconds() - before}))
    review: dict[str, Any] = json.loads(kept.read_text())
    return review


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--kibitz", default="build/release/bin/kibitz")
    given = parser.parse_args()
    reviews = {
        path.stem: review_of(given.kibitz, path) for path in sorted(given.folder.glob("*.jsonl"))
    }
    turns = [turn["mistake"] for review in reviews.values() for turn in review["turns"]]
    seconds = [review["seconds"] for review in reviews.values()]
    print(f"{len(reviews)} games: a mistake in {sum(turns)} of {len(turns)} turns")
    print(f"CPU seconds a review: mean {sum(seconds) / len(seconds):.2f}, most {max(seconds):.2f}")
    planted = {name: int(name.split("-")[1]) for name in reviews if "-" in name}
    missed = [
        name
        for name, turn in planted.items()
        if [mistake["turn"] for mistake in reviews[name]["mistakes"][:1]] != [turn]
    ]
    if planted:
        print(
            f"The slip is first in {len(planted) - len(missed)} of {len(planted)}; not in {missed}"
        )


if __name__ == "__main__":
    main()
