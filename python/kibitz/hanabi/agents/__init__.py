"""Stand-ins for the stock agents of the Hanabi Learning Environment, under the same names."""

from kibitz.hanabi.agents.random_agent import RandomAgent
from kibitz.hanabi.agents.simple_agent import SimpleAgent

__all__ = ["RandomAgent", "SimpleAgent"]
