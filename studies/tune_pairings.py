"""Tunes each Pandemic search for each evaluator, with the same effort and at the same CPU time.

    python studies/tune_pairings.py [GAMES] [SEARCH...]

Every pairing tries its search's four settings on the same deals, with the budget that takes as long
as YARDSTICK. Copy the SPECs into studies/search_and_evaluation.toml, and their parameters into
agents/evaluation/pairing.cpp.
"""

import itertools
import sys
import time

import kibitz

GAME = kibitz.Game("pandemic", rules="paindemic", players=2, epidemics=4)
SEED = 41
# It plays in between, since a machine's speed changes from one moment to the next.
YARDSTICK = "value"
GAMES_FOR_YARDSTICK = 8
EVALUATORS = ["formula", "network", "neill", "sfikas", "paindemic"]
MCTS = [
    "turns=1,exploration=0.05,greed=1",
    "turns=1,exploration=0.25,greed=1",
    "turns=2,exploration=0.02,greed=0.3",
    "turns=2,exploration=0.08,greed=0.3",
]
LOOKAHEAD = [
    f"width=32,futures=16,candidates=4,playout_width=6,depth={depth},trust={trust}"
    for depth, trust in itertools.product((1, 2), (0.4, 0.95))
]
# For each search: the parameter that is its budget, a first guess at it, and the settings to try.
SEARCHES = {
    "greedy": ("", 0, ["finish=true", "finish=false"]),
    "astar": ("expansions", 40, [f"futures=2,eval_weight={weight}" for weight in (5, 15, 45, 135)]),
    "mcts": ("simulations", 150, MCTS),
    "mcts:moves=macro": ("simulations", 150, MCTS),
    "rhea": (
        "generations",
        60,
        ["turns=1,futures=1", "turns=2,futures=2", "turns=2,futures=5", "turns=3,futures=3"],
    ),
    "planner": ("width", 60, [f"shortest_flight={steps}" for steps in (2, 3, 4, 5)]),
    "value": ("width", 200, [f"draws={draws}" for draws in (0, 24, 72, 144)]),
    "lookahead": ("playouts", 6, LOOKAHEAD),
}
# Some searches run out of things to try, so a budget grows at most this much at a time.
MOST_GROWTH = 2.5
# Wins alone are too noisy at so few games.
CURE_WORTH = 0.25


def timed_game(spec: str, index: int) -> tuple[float, float]:
    began = time.process_time()
    end = GAME.start(SEED, index).play_out(spec, seed=index)
    return end.payoffs[0] + CURE_WORTH * end.score, time.process_time() - began


def play(spec: str, games: int) -> tuple[float, float]:
    """The mean worth of a game, and the factor by which it may take longer."""
    results, yardsticks = [], []
    for index in range(games):
        results.append(timed_game(spec, index))
        if index % GAMES_FOR_YARDSTICK == 0:
            yardsticks.append(timed_game(YARDSTICK, index)[1])
    worth, seconds = (sum(column) / games for column in zip(*results, strict=True))
    return worth, min(MOST_GROWTH, sum(yardsticks) / len(yardsticks) / seconds)


def tune(search: str, evaluator: str, games: int) -> None:
    budget_name, guess, candidates = SEARCHES[search]
    tried = []
    for candidate in candidates:
        spec = f"{search}{',' if ':' in search else ':'}eval={evaluator},{candidate}"
        if not budget_name:
            tried.append((play(spec, games)[0], spec))
            continue
        spec += f",{budget_name}="
        budget = max(1, round(guess * play(f"{spec}{guess}", GAMES_FOR_YARDSTICK + 1)[1]))
        worth, room = play(f"{spec}{budget}", games)
        tried.append((worth, f"{spec}{max(1, round(budget * room))}"))
    print(f'"{max(tried)[1]}",  #', *(f"{worth:.2f}" for worth, _ in tried), flush=True)


if __name__ == "__main__":
    for each_search in sys.argv[2:] or SEARCHES:
        for each_evaluator in EVALUATORS:
            tune(each_search, each_evaluator, int(sys.argv[1]) if len(sys.argv) > 1 else 150)
