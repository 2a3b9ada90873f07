"""A stand-in for hanabi_learning_environment.agents.random_agent."""

from __future__ import annotations

import random
from typing import Any

from kibitz.hanabi.rl_env import Agent


class RandomAgent(Agent):
    """Makes any legal move, with luck from the `random` module."""

    def act(self, observation: dict[str, Any]) -> dict[str, Any] | None:
        moves: list[dict[str, Any]] = observation["legal_moves"]
        return None if observation["current_player_offset"] else random.choice(moves)
