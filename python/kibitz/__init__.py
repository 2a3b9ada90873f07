"""Kibitz, a lab for board-game agents.

    import kibitz

    class First(kibitz.Agent):
        def act(self, view):
            return view.legal[0]

    print(kibitz.study("pandemic", [First, "random"], games=100))

`kibitz.zoo` and `kibitz.gym` hold the PettingZoo and Gymnasium environments.
"""

from kibitz._agents import Advice, Agent, BuiltIn
from kibitz._batch import Batch
from kibitz._core import AgentError, InputError, __version__
from kibitz._dataset import write_dataset
from kibitz._game import GAMES, Game, Move
from kibitz._lab import study, tournament
from kibitz._match import Match, Outcome, View
from kibitz._play import play
from kibitz._records import load_record
from kibitz._results import Results
from kibitz._turns import Positions, TurnEnds

__all__ = [
    "GAMES",
    "Advice",
    "Agent",
    "AgentError",
    "Batch",
    "BuiltIn",
    "Game",
    "InputError",
    "Match",
    "Move",
    "Outcome",
    "Positions",
    "Results",
    "TurnEnds",
    "View",
    "__version__",
    "load_record",
    "play",
    "study",
    "tournament",
    "write_dataset",
]

# Tracebacks name the public place.
AgentError.__module__ = InputError.__module__ = __name__
