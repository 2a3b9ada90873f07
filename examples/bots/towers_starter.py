"""A first bot for Towers: farms, a turret when threatened, then waves of soldiers.

    ./dev run play towers --agent "exec:python3 examples/bots/towers_starter.py" --agent rush

Each line on stdin gets one line on stdout, so print anything else to stderr.
docs/towers.md describes the view and the moves. Start by changing `choose`.
"""

import json
import random
import sys
from typing import Any

FARMS = 3
TURRETS = 2
WAVE = 3  # It attacks when it can pay for this many melee soldiers.
NEAR = 4  # It sends defenders when an enemy is this many steps from home.

Cell = list[int]


def distance(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def build_near(kind: str, target: Cell, legal: list[str]) -> str:
    """The legal move that puts a turret or farm nearest to `target`, or a wait."""
    moves = [move for move in legal if move.startswith(kind)]
    random.shuffle(moves)  # Two bots that always want the same cell would both be refused.
    return min(
        moves,
        key=lambda move: distance([int(word) for word in move.split()[1:]], target),
        default="wait",
    )


def send_soldier(soldiers: list[dict[str, Any]], legal: list[str]) -> str:
    """One melee soldier, then two ranged ones to shoot over its head."""
    last_two = [soldier["kind"] for soldier in soldiers[-2:]]
    move = "spawn ranged" if "melee" in last_two else "spawn melee"
    return move if move in legal else "wait"


def choose(settings: dict[str, str], view: dict[str, Any], seat: int, legal: list[str]) -> str:
    me, enemy = view["sides"][seat], view["sides"][1 - seat]
    home = 0 if seat == 0 else len(view["path"]) - 1  # Positions count from the left end.
    if me["code"] != 0:
        print(f"turn {view['turn']}: refused with code {me['code']}", file=sys.stderr)

    if enemy["soldiers"]:
        if abs(enemy["soldiers"][0]["position"] - home) <= NEAR:
            return send_soldier(me["soldiers"], legal)
        if len(me["turrets"]) < TURRETS:
            return build_near("turret", view["path"][home], legal)
    if len(me["farms"]) < FARMS:
        return build_near("farm", [view["width"] - 1, 0], legal)
    attacking = any(abs(soldier["position"] - home) <= 1 for soldier in me["soldiers"])
    if attacking or me["gold"] >= WAVE * int(settings["melee_cost"]):
        return send_soldier(me["soldiers"], legal)
    return "wait"


def main() -> None:
    settings: dict[str, str] = {}
    for line in sys.stdin:
        message = json.loads(line)
        reply: dict[str, Any] = {}
        if message["type"] == "begin":
            settings = message["settings"]
            random.seed(message["seed"])  # Makes its games repeatable.
            reply = {"protocol": 1}
        elif message["type"] == "act":
            reply = {"move": choose(settings, message["view"], message["seat"], message["legal"])}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
