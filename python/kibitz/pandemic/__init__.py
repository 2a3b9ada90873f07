"""Pandemic under the interface of Pablo Sauma-Chacón's PAIndemic, on Kibitz's engine.

    game = Game([RandomPlayer(), RandomPlayer()], external_log=True)
    game.setup()
    game.game_loop()

docs/python-originals.md lists what differs from the original.
"""

from kibitz.pandemic._atlas import CITY_CARDS
from kibitz.pandemic._city import City
from kibitz.pandemic._decks import Card, InfectionDeck, PlayerDeck
from kibitz.pandemic._enums import CardType, GameState, PlayerRole, TurnPhase
from kibitz.pandemic._game import Game
from kibitz.pandemic._player import Player, RandomPlayer

city_cards = CITY_CARDS

__all__ = [
    "CITY_CARDS",
    "Card",
    "CardType",
    "City",
    "Game",
    "GameState",
    "InfectionDeck",
    "Player",
    "PlayerDeck",
    "PlayerRole",
    "RandomPlayer",
    "TurnPhase",
    "city_cards",
]
