"""Hanabi under the interface of the Hanabi Learning Environment (HLE), on Kibitz's engine.

    from kibitz.hanabi import rl_env

    env = rl_env.make("Hanabi-Full", num_players=2)

A subclass of rl_env.Agent, or of Model, can also take a seat in a study or a web room as
py:FILE:CLASS. docs/python-originals.md lists what differs from HLE.
"""

from kibitz.hanabi import pyhanabi, rl_env
from kibitz.hanabi._model import Model

__all__ = ["Model", "pyhanabi", "rl_env"]
