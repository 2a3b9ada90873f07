"""The small network that imitation.py and ppo.py train, and the agent that plays it.

kibitz study pandemic --set rules=paindemic \\
  --agent py:studies/learners/policy.py:Policy:weights=studies/learners/imitation.npz

The two files of weights beside this one each had one CPU-hour of training.
"""

import functools
import itertools
from pathlib import Path

import numpy as np
from move_features import Array, MoveFeatures

import kibitz


class Network:
    """Layers of rectified units with one output, trained by Adam."""

    def __init__(self, parameters: list[Array]) -> None:
        # The weights of each layer, and then its biases.
        self.parameters = parameters
        self._means = [np.zeros_like(each) for each in parameters]
        self._squares = [np.zeros_like(each) for each in parameters]
        self._steps = 0
        self._inputs: list[Array] = []

    @classmethod
    def new(cls, inputs: int, hidden: list[int], rng: np.random.Generator) -> "Network":
        parameters: list[Array] = []
        for before, after in itertools.pairwise([inputs, *hidden, 1]):
            scale = (2 / before) ** 0.5 if after > 1 else 0.01
            parameters += [rng.normal(0, scale, (before, after)), np.zeros(after)]
        return cls([each.astype(np.float32) for each in parameters])

    @classmethod
    def load(cls, path: str | Path) -> "Network":
        with np.load(path) as arrays:
            return cls([arrays[name].astype(np.float32) for name in arrays.files])

    def save(self, path: str | Path) -> None:
        np.savez_compressed(path, *(each.astype(np.float16) for each in self.parameters))

    def __call__(self, rows: Array) -> Array:
        self._inputs = []
        for layer in range(0, len(self.parameters), 2):
            self._inputs.append(np.maximum(rows, 0, out=rows) if layer else rows)
            rows = rows @ self.parameters[layer]
            rows += self.parameters[layer + 1]
        return rows[:, 0]

    def descend(self, slopes: Array, rate: float) -> None:
        """One step, given the slope of the loss for each output of the last call."""
        self._steps += 1
        back = slopes.astype(np.float32)[:, None]
        gradients: list[Array] = []
        for layer, inputs in reversed(list(enumerate(self._inputs))):
            gradients = [inputs.T @ back, back.sum(0), *gradients]
            if layer:
                back = (back @ self.parameters[2 * layer].T) * (inputs > 0)
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for value, mean, square, gradient in zip(
            self.parameters, self._means, self._squares, gradients, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient * gradient - square)
            value -= rate * mean / (np.sqrt(square) + 1e-8)


class Choices:
    """The legal moves of many states in one flat list, state after state."""

    def __init__(self, masks: Array) -> None:
        self.state, self.move = masks.nonzero()
        self._starts = np.searchsorted(self.state, np.arange(len(masks)))

    def total(self, values: Array) -> Array:
        totals: Array = np.add.reduceat(values, self._starts)
        return totals

    def log_chances(self, logits: Array) -> Array:
        """A softmax over each state's legal moves, which is how illegal ones are masked."""
        shifted = logits - np.maximum.reduceat(logits, self._starts)[self.state]
        logs: Array = shifted - np.log(self.total(np.exp(shifted)))[self.state]
        return logs

    def best(self, scores: Array) -> Array:
        """For each state, the place of its best move in the flat list."""
        places: Array = np.lexsort((-scores, self.state))[self._starts]
        return places


_features = functools.cache(MoveFeatures)
_network = functools.cache(Network.load)


class Policy(kibitz.Agent):
    """Plays the move that the network likes best, with no search."""

    def __init__(self, weights: str) -> None:
        self.weights = weights

    def act(self, view: kibitz.View) -> int:
        mask = view.mask()
        rows, _ = _features(view.game)(view.observation()[None], mask[None])
        return int(np.flatnonzero(mask)[_network(self.weights)(rows).argmax()])


def win_rate(game: kibitz.Game, network: Network, games: int, seed: int) -> tuple[int, float]:
    """The wins and the mean cures of `Policy` in the first games of a study with this seed."""
    batch, features = kibitz.Batch(game, games, seed=seed), _features(game)
    playing, wins, cures = np.ones(games, np.bool_), 0, 0.0
    while playing.any():
        choices = Choices(batch.masks)
        batch.step(
            choices.move[choices.best(network(features(batch.observations, batch.masks)[0]))]
        )
        ended = playing & batch.done
        wins += int(batch.rewards[ended, 0].sum())
        cures += float(batch.scores[ended].sum())
        playing &= ~ended
    return wins, cures / games
