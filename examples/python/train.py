"""Trains a linear Breakthrough policy with REINFORCE until it beats `random`: python train.py"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import kibitz

GAMES, STEPS, RATE, GOAL = 256, 100, 30.0, 0.85
Floats = NDArray[np.float32]

rng = np.random.default_rng(1)
batch = kibitz.Batch("breakthrough", GAMES, seed=1)
rows = np.arange(GAMES)
# The learner is White in half of the games, and meets uniformly random moves.
learner = rows % 2


def improve(weights: Floats) -> float:
    """Plays on for a while, takes a gradient step, and returns the learner's win rate."""
    seen, surprises, rewards, ends = [], [], [], []
    for _ in range(STEPS):
        mine = (batch.seats == learner)[:, None]
        logits = (batch.observations @ weights) * mine
        odds = np.exp(logits - logits.max(1, keepdims=True)) * batch.masks
        chances = odds / odds.sum(1, keepdims=True)
        totals = chances.cumsum(1)
        actions = (totals > rng.random((GAMES, 1)) * totals[:, -1:]).argmax(1)
        chances[rows, actions] -= 1
        seen.append(batch.observations.copy())  # The next step writes over the array.
        surprises.append(-chances * mine)
        batch.step(actions)
        rewards.append(batch.rewards[rows, learner])
        ends.append(batch.done.copy())

    returns = np.zeros(GAMES, np.float32)
    for step in reversed(range(STEPS)):
        returns = rewards[step] + 0.97 * returns * ~ends[step]
        weights += RATE / GAMES / 10 * seen[step].T @ (surprises[step] * returns[:, None])
    return float(np.sum(np.array(rewards) > 0) / np.sum(ends))


@dataclass
class Policy(kibitz.Agent):
    weights: Floats

    def act(self, view: kibitz.View) -> kibitz.Move:
        logits = view.observation() @ self.weights
        return max(view.legal, key=lambda move: logits[move])


if __name__ == "__main__":
    weights = np.zeros((batch.game.observation_size, batch.game.action_count), np.float32)
    for update in range(200):
        win_rate = improve(weights)
        print(f"update {update}: wins {win_rate:.0%}")
        if win_rate >= GOAL:
            break
    print(kibitz.tournament("breakthrough", [Policy(weights), "random"], games=100, seed=2))
