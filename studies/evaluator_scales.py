"""Fits the scales that turn Pandemic's hand-made scores into log-odds of a win.

    python studies/evaluator_scales.py [GAMES]

The network gives the log-odds of the ends of turns, in games by agents of every strength. A slope
makes a score differ as much as they do among the ends of one turn, which is what searches compare.
The other terms are fitted to what is left. Copy the result into agents/evaluation/pairing.cpp.
"""

import sys

import numpy as np

import kibitz

AGENTS = ["greedy", "scripted", "planner:width=8", "value:width=8"]
NAMES = ["formula", "neill", "sfikas", "paindemic"]
# Beyond this the game is decided, or the formula has given a colour up.
WIDEST_LOG_ODDS = 5
LOWEST_SCORE = -500


def main(games: int) -> None:
    levels, spreads, facts = [], [], []
    for index in range(games):
        game = kibitz.Game("pandemic", rules="paindemic", players=2 + index % 3)
        match = kibitz.play(game, AGENTS[index % len(AGENTS)], seed=31, index=index)
        for view, _ in match.decisions():
            table = view.data
            if table["actions_left"] != 2 or table["choice"] != "action":
                continue
            ends = view.turn_ends()
            scores = np.array([ends.scores(name) for name in ["network", *NAMES]])
            if np.abs(scores[0]).max() < WIDEST_LOG_ODDS and scores[1].min() > LOWEST_SCORE:
                levels.append(scores.mean(1))
                spreads.append(scores.std(1))
                facts.append([1, table["outbreaks"], table["deck_size"]])
    level, spread = np.array(levels), np.mean(spreads, 0)
    for column, name in enumerate(NAMES, 1):
        slope = spread[0] / spread[column]
        # The published scores stay as they are, but for a slope and a bias.
        terms = np.array(facts)[:, : 3 if name == "formula" else 1]
        fit = np.linalg.lstsq(terms, level[:, 0] - slope * level[:, column], rcond=None)[0]
        numbers = ", ".join(f"{number:#.3g}F" for number in [slope, *fit])
        print(f"const ScoreScale k{name.title()}Scale = {{{numbers}}};")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 60)
