"""The enumerations, with the original's numbers."""

from enum import IntEnum


class CardType(IntEnum):
    """MISSING is what an empty deck gives. No card is an EVENT. EPIDEMIC is PANDEMIC."""

    MISSING = 1
    CITY = 2
    EVENT = 3
    PANDEMIC = 4
    EPIDEMIC = 4


class PlayerRole(IntEnum):
    """A deal draws from MEDIC, QUARANTINE_SPECIALIST, RESEARCHER and SCIENTIST."""

    NULL = 1
    CONTINGENCY_PLANNER = 2
    DISPATCHER = 3
    MEDIC = 4
    OPERATIONS_EXPERT = 5
    QUARANTINE_SPECIALIST = 6
    RESEARCHER = 7
    SCIENTIST = 8


class GameState(IntEnum):
    """NOT_PLAYING lasts until the first Game.setup."""

    NOT_PLAYING = 1
    PLAYING = 2
    LOST = 3
    WON = 4


class TurnPhase(IntEnum):
    """What the game waits for: setup, start_turn, do_action, draw_phase, do_discard or end_turn."""

    INACTIVE = 1
    NEW = 2
    ACTIONS = 3
    DRAW = 4
    DISCARD = 5
    INFECT = 6


# Before Python 3.12, finding a member in its class takes as long as a call to the engine.
INACTIVE, NEW, ACTIONS, DRAW, DISCARD, INFECT = TurnPhase
