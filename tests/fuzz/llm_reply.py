"""The reader of a language model's replies, wrapped for the fuzzer. `./dev fuzz` runs it."""

from __future__ import annotations

import json
import runpy
import sys
from pathlib import Path
from typing import NamedTuple

# Loaded by itself, so that fuzzing needs no build of the package.
READER = runpy.run_path(str(Path(__file__).parents[2] / "python/kibitz/_llm/answers.py"))


class Move(NamedTuple):
    text: str


LEGAL = [
    Move(text)
    for text in (
        *("play 0", "play 2", "hint +1 red", "hint +1 2", "a2a3", "b2c3", "turret 3 4"),
        *("drive sao_paulo", "direct new_york", "treat blue", "build"),
    )
]

SEEDS = [
    "I could drive.\n**Answer:** `Drive to São Paulo`.",
    "Final answer:\n1. treat blue (it has 3)\n2. build\n\nGood luck",
    '{"reason": "near", "answer": "direct flight to New York"}',
    "<think>ANSWER: play 0</think>\nMove: play slot 2; hint +1 red, then hint +1 2",
    "The answer is b2 -> c3",
    "\\boxed{a2xa3}",
    "ANSWER: turret (3, 4)",
]


def run(data: bytes) -> list[Move | None]:
    """The moves of a reply. Any exception is a finding, since no reply may be refused."""
    reply = data.decode(errors="surrogateescape")
    found = []
    for words in READER["moves_in"](reply):
        move = READER["matching"](words, LEGAL)
        assert move is None or move in LEGAL, "only a legal move is found"
        assert READER["matching"](words, LEGAL[::-1]) == move, "the list's order does not matter"
        assert words.startswith(json.loads(READER["quoted"](words))), "a quotation reads back"
        found.append(move)
    return found


def main() -> None:
    import atheris

    folder = Path("seeds/llm_reply")
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(SEEDS):
        (folder / str(number)).write_text(seed, encoding="utf-8")
    atheris.instrument_all()
    atheris.Setup(sys.argv, run)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
