"""Compares the chances of winning that Pandemic's `value` agent gives with how its games end.

Run it as `./dev python studies/calibration.py [DEALS]`.
"""

import itertools
import sys

import kibitz

SEED = 20270101
BINS = 10


def forecast(match: kibitz.Match, turn: int) -> float | None:
    """Plays the game out, and gives the chance that the agent saw at the start of one turn."""
    agent = kibitz.BuiltIn("value")
    chance = None
    while not match.over:
        view = match.view(range(match.game.seats))
        agent.observe(view)
        if chance is None and match.outcome.turns == turn:
            chance = agent.advise(view)[0].value
        match.apply(agent.act(view))
    return chance


def main(deals: int) -> None:
    # One forecast from each game, so that the results in a bin are independent.
    bins: list[list[tuple[float, float]]] = [[] for _ in range(BINS)]
    settings = itertools.product(("paindemic", "full"), (2, 3, 4), (5, 6))
    for number, (rules, players, epidemics) in enumerate(settings):
        game = kibitz.Game("pandemic", rules=rules, players=players, epidemics=epidemics)
        for deal in range(deals):
            match = game.start(SEED + number, deal)
            chance = forecast(match, turn=1 + deal % 20)
            if chance is not None:
                won = match.outcome.payoffs[0]
                bins[min(int(chance * BINS), BINS - 1)].append((chance, won))

    print("| Games | Mean chance given | Won |\n|---|---|---|")
    for results in filter(None, bins):
        chance, won = (sum(column) / len(results) for column in zip(*results, strict=True))
        print(f"| {len(results)} | {chance:.1%} | {won:.1%} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 250)
