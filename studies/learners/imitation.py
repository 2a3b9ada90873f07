"""Teaches a policy to play Pandemic as an expert does.

    OPENBLAS_NUM_THREADS=1 python studies/learners/imitation.py --seconds 3600

A policy that only watches the expert never learns to mend its own mistakes. So it soon plays most
moves itself, and the expert says what it should have played (DAgger, by Ross, Gordon and Bagnell).
"""

import argparse
from collections import deque

import numpy as np
from move_features import Array
from policy import Choices
from training_run import TrainingRun

import kibitz

GAMES_AT_ONCE = 256
# Each step is learned from once when it is new, and this many old ones are gone over with it.
STEPS_REVISED = 2
STEPS_REMEMBERED = 300
LEARNING_RATE = 2e-3
UNITS = [192, 96]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--expert", default="value:width=32,draws=0", help="its SPEC")
    run = TrainingRun(parser, "imitation.npz", UNITS)
    batch = kibitz.Batch(
        run.game, GAMES_AT_ONCE, seed=run.arguments.seed, expert=run.arguments.expert
    )
    memory: deque[tuple[Array, Choices, Array]] = deque(maxlen=STEPS_REMEMBERED)

    def learn(rows: Array, choices: Choices, wanted: Array) -> Array:
        logits = run.policy(rows)
        slopes = (np.exp(choices.log_chances(logits)) - wanted) / GAMES_AT_ONCE
        run.policy.descend(slopes, LEARNING_RATE * max(0.01, 1 - run.spent()))
        return logits

    while (spent := run.spent()) < 1:
        choices = Choices(batch.masks)
        rows, _ = run.features(batch.observations, batch.masks)
        memory.append((rows, choices, choices.move == batch.expert_actions[choices.state]))
        own = choices.move[choices.best(learn(*memory[-1]))]
        for old in run.rng.integers(len(memory), size=STEPS_REVISED):
            learn(*memory[old])
        expert_plays = run.rng.random(GAMES_AT_ONCE) < 1 - 1.5 * spent
        batch.step(np.where(expert_plays, batch.expert_actions, own))
        run.note(batch)
    run.finish()


if __name__ == "__main__":
    main()
