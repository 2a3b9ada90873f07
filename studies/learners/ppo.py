"""Teaches a policy to play Pandemic from rewards alone, by PPO with illegal moves masked.

    OPENBLAS_NUM_THREADS=1 python studies/learners/ppo.py --seconds 3600

A new policy never wins, so it is also paid for progress towards the cures. The method is that of
Schulman and others: a clipped objective, and advantages from a learned value.
"""

import argparse
from dataclasses import dataclass

import numpy as np
from move_features import Array
from policy import Choices, Network
from training_run import TrainingRun

import kibitz

GAMES_AT_ONCE = 256
STEPS_IN_ROUND = 32
PASSES = 2
PROGRESS = 2.0
DISCOUNT = 0.995
LAMBDA = 0.9
CLIP = 0.2
ENTROPY = 0.01
LEARNING_RATE = 1e-3
UNITS = [96, 48]


@dataclass
class Step:
    rows: Array
    states: Array
    choices: Choices
    # For each game: the place of its move among the choices, and what was known on playing it.
    played: Array
    log_chances: Array
    values: Array
    rewards: Array
    done: Array


def play_step(run: TrainingRun, critic: Network, batch: kibitz.Batch) -> Step:
    choices = Choices(batch.masks)
    rows, states = run.features(batch.observations, batch.masks)
    logs = choices.log_chances(run.policy(rows))
    played = choices.best(logs + run.rng.gumbel(size=len(logs)))
    batch.step(choices.move[played])
    run.note(batch)
    outcome = batch.rewards[:, 0].copy(), batch.done.copy()
    return Step(rows, states, choices, played, logs[played], critic(states), *outcome)


def advantages_of(steps: list[Step], last_values: Array) -> Array:
    advantages = np.zeros((len(steps), len(last_values)), np.float32)
    later, next_values = advantages[-1], last_values
    for index, step in reversed(list(enumerate(steps))):
        goes_on = DISCOUNT * ~step.done
        surprise = step.rewards + goes_on * next_values - step.values
        later = advantages[index] = surprise + goes_on * LAMBDA * later
        next_values = step.values
    return advantages


def policy_slopes(logits: Array, step: Step, advantages: Array) -> Array:
    """Of the clipped loss, less the bonus for entropy, for each logit."""
    choices = step.choices
    logs = choices.log_chances(logits)
    chances = np.exp(logs)
    ratios = np.exp(logs[step.played] - step.log_chances)
    clipped = np.where(advantages > 0, ratios > 1 + CLIP, ratios < 1 - CLIP)
    pull = np.where(clipped, 0, ratios * advantages)
    slopes: Array = chances * pull[choices.state]
    slopes[step.played] -= pull
    slopes += ENTROPY * chances * (logs - choices.total(chances * logs)[choices.state])
    return slopes / GAMES_AT_ONCE


def main() -> None:
    run = TrainingRun(argparse.ArgumentParser(description=__doc__), "ppo.npz", UNITS)
    batch = kibitz.Batch(
        run.game, GAMES_AT_ONCE, seed=run.arguments.seed, progress=PROGRESS, skip_forced=True
    )
    critic = Network.new(run.state_size, [64, 32], run.rng)
    while run.spent() < 1:
        steps = [play_step(run, critic, batch) for _ in range(STEPS_IN_ROUND)]
        advantages = advantages_of(steps, critic(run.features(batch.observations, batch.masks)[1]))
        scaled = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
        rate = LEARNING_RATE * max(0.01, 1 - run.spent())
        for index in run.rng.permutation(PASSES * len(steps)) % len(steps):
            step = steps[index]
            run.policy.descend(policy_slopes(run.policy(step.rows), step, scaled[index]), rate)
            errors = critic(step.states) - step.values - advantages[index]
            critic.descend(errors / GAMES_AT_ONCE, rate)
    run.finish()


if __name__ == "__main__":
    main()
