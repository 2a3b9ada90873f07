"""Tunes the agent in agent.py with Optuna: python tune.py [TRIALS [GAMES]]"""

import sys
from tempfile import TemporaryDirectory

import optuna
from agent import Healer

import kibitz

TRIALS = int(sys.argv[1]) if len(sys.argv) > 1 else 20
GAMES = int(sys.argv[2]) if len(sys.argv) > 2 else 60


def cures(trial: optuna.Trial) -> float:
    """Every trial meets the same deals, so that their differences are not the deals'."""
    weights = {name: trial.suggest_float(name, -3, 5) for name in vars(Healer())}
    with TemporaryDirectory() as out:
        results = kibitz.study("pandemic", [Healer(**weights)], games=GAMES, seed=1, out=out)
    return float(results.summary[0]["mean_score"])


search = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=1))
search.optimize(cures, n_trials=TRIALS)

# The best trial was partly lucky, so judge it on deals that the search never saw.
tuned = Healer(**{name: round(value, 2) for name, value in search.best_params.items()})
print(kibitz.study("pandemic", [tuned, Healer()], games=5 * GAMES, seed=2))
