"""Writes four-player games of Pandemic, each with one planted slip that costs 20 points or more.

    ./dev python bench/coach/plant_slips.py FOLDER --games 100

A good agent plays, except in one turn, whose actions stop early or are random. The slip's cost is
measured without the reviewer: by whole games from both ends of the turn, on the same deals. The
file SEED-TURN.jsonl has its slip in turn TURN. Games that are there already are kept.
"""

import argparse
import itertools
import random
from pathlib import Path

import kibitz

PLAYER = "lookahead:playouts=12,width=100,futures=32"
FINISHER = "value:width=6,futures=2"
LEAST_COST = 0.2
# Each stage has deals of its own, so the last is not flattered by the luck of the earlier ones.
STAGES = [(10, 0.15), (24, 0.2), (64, LEAST_COST)]
TRIES_IN_A_GAME = 4


def actions_of_turn(match: kibitz.Match, seed: int, slip_from: int | None) -> list[str]:
    """The moves up to the draw. With `slip_from`, those from that action on are a slip."""
    match = match.copy()
    rng = random.Random(seed)
    agent = kibitz.BuiltIn(PLAYER)
    passes = rng.random() < 0.5
    start = match.view().data
    moves: list[str] = []
    while not match.over and match.view().data["deck_size"] == start["deck_size"]:
        view = match.view(range(match.game.seats))
        done = start["actions_left"] - view.data["actions_left"]
        legal = [move.text for move in view.legal if move.text != "play forecast"]
        if slip_from is None or done < slip_from:
            moves.append(match.game.move(agent.act(view)).text)
        elif "wave" in legal:
            moves.append("wave")
        elif passes and "pass" in legal:
            moves.append("pass")
        else:
            verb = rng.choice(sorted({move.split()[0] for move in legal}))
            moves.append(rng.choice([move for move in legal if move.split()[0] == verb]))
        match.apply(moves[-1])
    return moves


def costs_enough(match: kibitz.Match, good: list[str], slip: list[str]) -> bool:
    view = match.view(range(match.game.seats))
    deals = itertools.count(1)

    def payoff(moves: list[str], deal: int) -> float:
        world = view.sample(seed=deal)
        for move in moves:
            world.apply(move)
        return world.play_out(FINISHER, seed=deal).payoffs[0]

    return all(
        sum(payoff(good, deal) - payoff(slip, deal) for deal in itertools.islice(deals, count))
        >= least * count
        for count, least in STAGES
    )


def turn_starts(game: kibitz.Game, seed: int) -> list[kibitz.Match]:
    played = game.start(seed=seed)
    played.play_out(PLAYER, seed=seed)
    match = game.start(seed=seed)
    starts: dict[int, kibitz.Match] = {}
    for step in played.history:
        if match.outcome.turns not in starts:
            starts[match.outcome.turns] = match.copy()
        match.apply(*step.values())
    return list(starts.values())


def plant(game: kibitz.Game, seed: int, folder: Path) -> None:
    rng = random.Random(seed)
    starts = turn_starts(game, seed)
    for match in rng.sample(starts, min(TRIES_IN_A_GAME, len(starts))):
        good = actions_of_turn(match, seed, None)
        slip = actions_of_turn(match, rng.getrandbits(32), rng.randrange(3))
        if good == slip or not costs_enough(match, good, slip):
            continue
        turn = match.outcome.turns
        for move in slip:
            match.apply(move)
        match.play_out(PLAYER, seed=seed)
        (folder / f"{seed}-{turn}.jsonl").write_text(match.record())
        return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--epidemics", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1000, help="of the first game tried")
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    game = kibitz.Game("pandemic", players=4, epidemics=given.epidemics)
    seeds = [int(path.stem.split("-")[0]) for path in given.folder.glob("*.jsonl")]
    for seed in itertools.count(max([given.seed - 1, *seeds]) + 1):
        if len(list(given.folder.glob("*.jsonl"))) >= given.games:
            break
        plant(game, seed, given.folder)


if __name__ == "__main__":
    main()
