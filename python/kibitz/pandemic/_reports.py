"""What the players know of a game, as JSON and as text."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from kibitz.pandemic._enums import GameState

if TYPE_CHECKING:
    from kibitz.pandemic._game import Game


def as_json(game: Game) -> dict[str, Any]:
    """With the keys that the original's server sends."""
    deck = game.player_deck
    seated = game.players if game.game_state != GameState.NOT_PLAYING else []
    return {
        "game_state": game.game_state.name,
        "game_turn": game.current_turn,
        "turn_phase": game.turn_phase.name,
        "current_player": game.current_player,
        "remaining_actions": game.actions,
        "actions": game.players[game.current_player].available_actions(game),
        "infections": game.epidemic_counter,
        "infection_rate": game.infection_rate,
        "outbreaks": game.outbreak_counter,
        "cures": game.cures.copy(),
        "eradicated": game.eradicated.copy(),
        "disease_cubes": game.remaining_disease_cubes.copy(),
        "quarantine_cities": game.protected_cities,
        "players": {
            f"p{player.pid}": {
                "location": player.position,
                "role": player._title(),
                "cards": [card.name for card in player.cards],
            }
            for player in seated
        },
        "cities": {
            name: {
                "disease_cubes": city.disease_cubes.copy(),
                "research_station": city.research_station,
            }
            for name, city in game.cities.items()
        },
        "player_deck": {
            "cards_left": deck.remaining,
            "deck": sorted(card.name for pile in deck.deck for card in pile),
            "discard": [card.name for card in deck.discard],
            "epidemic_countdown": deck.epidemic_countdown,
            "epidemic_expectation": deck.expecting_epidemic,
        },
        "infection_deck": {
            "known_piles": game.infection_deck.known_cards,
            "discard": [card.name for card in game.infection_deck.discard],
        },
    }


def as_text(game: Game) -> str:
    if game.game_state == GameState.NOT_PLAYING:
        return f"<Game for {len(game.players)} players, not set up>"
    cured = ", ".join(color for color in game.cures if game.cures[color]) or "none"
    heading = (
        f"{game.game_state.name}: turn {game.current_turn}, player {game.current_player}, "
        f"{game.turn_phase.name}. Outbreaks {game.outbreak_counter}, epidemics "
        f"{game.epidemic_counter}, player cards {game.player_deck.remaining}. Cured: {cured}."
    )
    busy = [c for c in game.cities.values() if c.research_station or any(c.disease_cubes.values())]
    return "\n".join([heading, *map(repr, game.players), *map(repr, busy)])
