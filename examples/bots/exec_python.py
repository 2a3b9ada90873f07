"""A bot for any game, over the exec: protocol. Make `choose` smarter.

Each line on stdin gets one line on stdout. Print anything else to stderr.
"""

import json
import random
import sys
from typing import Any


def choose(view: Any, legal: list[str]) -> str:
    return random.choice(legal)


def answer(message: dict[str, Any]) -> dict[str, Any]:
    if message["type"] == "begin":
        random.seed(message["seed"])  # Makes its games repeatable.
        return {"protocol": 1}
    if message["type"] == "act":
        return {"move": choose(message["view"], message["legal"])}
    return {}


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
