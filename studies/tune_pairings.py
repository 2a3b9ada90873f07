"""Tunes each Pandemic search for each evaluator, with the same effort and at the same CPU time.

    python studies/tune_pairings.py [GAMES] [SEARCH...]

Every pairing tries its search's few settings on the same deals, with the budget that takes about
MILLISECONDS a game. Copy the rows into agents/evaluation/pairing.cpp, and the SPECs into
studies/search_and_evaluation.toml.
"""

import sys
import time

import kibitz

GAME = kibitz.Game("pandemic", rules="paindemic", players=2, epidemics=4)
SEED = 41
MILLISECONDS = 15
EVALUATORS = ["formula", "network", "neill", "sfikas", "paindemic"]
MCTS = [
    "turns=1,finish=true,exploration=0.02,greed=1",
    "turns=1,finish=true,exploration=0.15,greed=1",
    "turns=1,finish=false,exploration=0.15,greed=1",
    "turns=2,finish=true,exploration=0.05,greed=0.3",
]
# For each search: the parameter that is its budget, a first guess at it, and the settings to try.
SEARCHES = {
    "greedy": ("", 0, ["finish=true", "finish=false"]),
    "astar": ("expansions", 40, [f"futures=2,eval_weight={weight}" for weight in (5, 15, 45, 135)]),
    "mcts": ("simulations", 100, MCTS),
    "mcts:moves=macro": ("simulations", 100, MCTS),
    "rhea": (
        "generations",
        60,
        ["turns=1,futures=1", "turns=2,futures=2", "turns=2,futures=5", "turns=3,futures=3"],
    ),
    "planner": ("width", 30, [f"shortest_flight={steps}" for steps in (2, 3, 4)]),
}
# Wins alone are too noisy at so few games.
CURE_WORTH = 0.25


def play(spec: str, games: int) -> tuple[float, float]:
    """The mean worth of a game, and its milliseconds."""
    began = time.process_time()
    ends = [GAME.start(SEED, index).play_out(spec, seed=index) for index in range(games)]
    worth = sum(end.payoffs[0] + CURE_WORTH * end.score for end in ends) / games
    return worth, 1000 * (time.process_time() - began) / games


def tune(search: str, evaluator: str, games: int) -> None:
    budget_name, guess, candidates = SEARCHES[search]
    start = f"{search}{',' if ':' in search else ':'}eval={evaluator},"
    tried = []
    for candidate in candidates:
        if not budget_name:
            tried.append((play(start + candidate, games)[0], candidate))
            continue
        sized = f"{candidate},{budget_name}="
        budget = max(1, round(guess * MILLISECONDS / play(f"{start}{sized}{guess}", 3)[1]))
        worth, spent = play(f"{start}{sized}{budget}", games)
        tried.append((worth, f"{sized}{max(1, round(budget * MILLISECONDS / spent))}"))
    worths = " ".join(f"{worth:.2f}" for worth, _ in tried)
    row = search.replace(":moves=", " "), evaluator, max(tried)[1]
    print('{{"{}", "{}", "{}"}},'.format(*row), f" // {worths}", flush=True)


if __name__ == "__main__":
    for each_search in sys.argv[2:] or SEARCHES:
        for each_evaluator in EVALUATORS:
            tune(each_search, each_evaluator, int(sys.argv[1]) if len(sys.argv) > 1 else 60)
