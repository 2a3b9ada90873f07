"""What imitation.py and ppo.py share: their arguments, their clock and their last words."""

import argparse
import time
from pathlib import Path

import numpy as np
from move_features import MoveFeatures
from policy import Network, win_rate

import kibitz

# No training run deals from this seed.
TEST_SEED = 20270202


class TrainingRun:
    """Its budget is CPU time, which covers the games, any expert and the learning."""

    def __init__(self, parser: argparse.ArgumentParser, out: str, units: list[int]) -> None:
        parser.add_argument("--seconds", type=float, default=3600, help="the CPU time to train for")
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--start", type=Path, help="go on from these weights")
        parser.add_argument(
            "--out", type=Path, default=Path(out), help="a new file for the weights"
        )
        parser.add_argument("--test-games", type=int, default=1000)
        self.arguments = arguments = parser.parse_args()
        if arguments.out.suffix != ".npz" or arguments.out.exists():
            parser.error(f"--out must name a new .npz file, not {arguments.out}")
        if arguments.seed == TEST_SEED:
            parser.error(f"the seed {TEST_SEED} is kept for testing")
        arguments.out.parent.mkdir(parents=True, exist_ok=True)
        self.game = kibitz.Game("pandemic", rules="paindemic", players=2, epidemics=4)
        self.features = MoveFeatures(self.game)
        self.rng = np.random.default_rng(arguments.seed)
        example = kibitz.Batch(self.game, 1, seed=0)
        moves, states = self.features(example.observations, example.masks)
        self.state_size: int = states.shape[1]
        self.policy = (
            Network.load(arguments.start)
            if arguments.start
            else Network.new(moves.shape[1], units, self.rng)
        )
        self._began = time.process_time()
        self._reports = 0
        self._scores: list[float] = []

    def spent(self) -> float:
        """The share of the budget that has gone."""
        return float((time.process_time() - self._began) / self.arguments.seconds)

    def note(self, batch: kibitz.Batch) -> None:
        """Call it after each step. It prints ten lines in all."""
        self._scores += batch.scores[batch.done].tolist()
        if self._scores and 10 * self.spent() >= self._reports + 1:
            self._reports += 1
            scores, self._scores = np.array(self._scores), []
            print(
                f"{self.spent():4.0%} of the time: {len(scores)} more games, "
                f"{scores.mean():.2f} cures, {np.mean(scores == 4):.1%} won",
                flush=True,
            )

    def finish(self) -> None:
        out, games = self.arguments.out, self.arguments.test_games
        self.policy.save(out)
        wins, cures = win_rate(self.game, Network.load(out), games, TEST_SEED)
        print(f"{out} wins {wins} of {games} new deals, with {cures:.2f} cures on average")
