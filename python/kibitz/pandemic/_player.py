"""A player: its pawn and hand, the actions open to it, and the two questions an agent answers."""

from __future__ import annotations

import random
from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any

from kibitz._core.pandemic import HAND_LIMIT
from kibitz.pandemic._derived import Derived
from kibitz.pandemic._enums import ACTIONS, DISCARD, PlayerRole

if TYPE_CHECKING:
    from kibitz.pandemic._decks import Card
    from kibitz.pandemic._game import Game

# Each action, with its line in the log.
PHRASES = {
    "drive_ferry": "drives to {target}",
    "direct_flight": "takes a direct flight to {target}",
    "charter_flight": "takes a charter flight to {target}",
    "shuttle_flight": "takes a shuttle flight to {target}",
    "build_researchstation": "builds a research station",
    "treat_disease": "treats {color}",
    "give_knowledge": "gives {target} to player {receiver}",
    "receive_knowledge": "takes {target} from player {giver}",
    "discover_cure": "cures {color}",
    "rally_flight": "sends player {player} to player {target_player}",
    "special_charter_flight": "flies from the station to {target}",
}


class Player:
    """The base of every agent: write `request_action` and `request_discard`.

    Game.setup fills in `pid` (the seat), `location`, `role` and `cards`. The methods named after
    actions carry one out without counting it, and return whether it was legal; play goes through
    Game.do_action.
    """

    # For a subclass whose __init__ does not call this one.
    pid = -1
    position = ""
    playerrole = PlayerRole.NULL
    special_move = True
    _hand_limit = HAND_LIMIT
    _no_cards: dict[Any, int] = {}

    def __init__(self) -> None:
        self.cards: list[Card] = []

    def __init_subclass__(cls, **kwargs: Any) -> None:
        """Whichever spelling of request_discard a class has, the other one leads to it."""
        super().__init_subclass__(**kwargs)
        spellings = ("request_discard", "request_dicard")
        nearest = next(vars(base) for base in cls.__mro__ if vars(base).keys() & spellings)
        for name, other in (spellings, spellings[::-1]):
            if name not in nearest:
                setattr(cls, name, nearest[other])

    def request_action(self, game: Game) -> tuple[str, dict[str, Any]]:
        """Choose a key of `available_actions(game)` and one of its dictionaries."""
        raise NotImplementedError(f"{type(self).__name__} has no request_action(self, game)")

    def request_discard(self, game: Game) -> str:
        """Name a card to give up from a hand that is over the limit; by default the first."""
        return self.cards[0].name

    request_dicard = request_discard

    @property
    def location(self) -> str:
        """The name of the pawn's city. `position` is the same."""
        return self.position

    @location.setter
    def location(self, city: str) -> None:
        self.position = city

    @property
    def role(self) -> PlayerRole:
        """The role. `playerrole` is the same."""
        return self.playerrole

    @role.setter
    def role(self, role: PlayerRole) -> None:
        self.playerrole = role

    @Derived
    def colors(self) -> dict[Any, int]:
        """How many of `cards` have each colour."""
        counts = self._no_cards.copy()
        for card in self.cards:
            counts[card.color] += 1
        return counts

    def must_discard(self) -> bool:
        """Whether the hand is over the limit."""
        return len(self.cards) > self._hand_limit

    def available_actions(self, game: Game) -> dict[str, list[dict[str, Any]]]:
        """From each action's name to every set of arguments with which it is legal.

        All eleven actions are keys in the ACTIONS phase, and "discard" is the only one in DISCARD.
        """
        if game.turn_phase != ACTIONS:
            if game.turn_phase != DISCARD:
                return {}
            return {"discard": [{"discard": card.name} for card in game.players[self.pid].cards]}
        options, others = game._atlas.engine.options(game, self.pid, PHRASES)
        for move in others:
            game.players[self.pid]._list_move(game, move, options)
        return options

    def drive_ferry(self, game: Game, target: str) -> bool:
        """Go to a neighbouring city."""
        return game._play(self.pid, ("drive", target))

    def direct_flight(self, game: Game, target: str) -> bool:
        """Spend the card of `target` to go there."""
        return game._play(self.pid, ("direct", target))

    def charter_flight(self, game: Game, target: str) -> bool:
        """Spend the card of this city to go anywhere."""
        return game._play(self.pid, ("charter", target))

    def shuttle_flight(self, game: Game, target: str) -> bool:
        """Go from one research station to another."""
        return game._play(self.pid, ("shuttle", target))

    def build_researchstation(self, game: Game, replace: str | None = None) -> bool:
        """Spend the card of this city on a station. If all stand, `replace` loses its own."""
        if game.research_station_counter < game._atlas.variant.stations:
            return game._play(self.pid, ("build",))
        return game._play(self.pid, ("build",), ("close", replace))

    def treat_disease(self, game: Game, color: str) -> bool:
        """Remove a cube here, or all of the colour if it is cured or this is the Medic."""
        return game._play(self.pid, ("treat", color))

    def give_knowledge(self, game: Game, receiver: int, target: str) -> bool:
        """Give the card `target` to the player in seat `receiver`."""
        return game._play(self.pid, ("give", target, receiver)) and game._received(receiver)

    def receive_knowledge(self, game: Game, giver: int, target: str) -> bool:
        """Take the card `target` from the player in seat `giver`."""
        holds = giver in range(len(game.players)) and target in game.players[giver].cards
        return holds and game._play(self.pid, ("take", target)) and game._received(self.pid)

    def discover_cure(self, game: Game, color: str, chosen_cards: Sequence[str]) -> bool:
        """Spend five cards of a colour at a station, or four as the Scientist."""
        suit = [card for card in self.cards if card.color == color]
        kept = [("keep", card) for card in suit if card not in chosen_cards]
        held = len(suit) - len(kept) == len(chosen_cards)
        return held and game._play(self.pid, ("cure", color), *kept)

    def rally_flight(self, game: Game, player: int, target_player: int) -> bool:
        """As the Dispatcher, send the pawn of one seat to that of another."""
        if target_player not in range(len(game.players)):
            return False
        dispatch = [] if player == self.pid else [("dispatch", player)]
        return game._play(self.pid, *dispatch, ("join", game.players[target_player].position))

    def special_charter_flight(self, game: Game, discard: str, target: str) -> bool:
        """As the Operations Expert, once a turn, spend any card to go from a station anywhere."""
        flown = game._play(self.pid, ("expert", discard), ("to", target))
        if flown:
            self.special_move = False
        return flown

    def discard(self, game: Game, card: str) -> bool:
        """Move a card from the hand to the discard pile."""
        if card not in self.cards:
            return False
        game.player_deck.discard.append(self.cards.pop(self.cards.index(card)))  # type: ignore[arg-type]
        game.log(f"{self._title()} discards {card}")
        return True

    def __copy__(self) -> Player:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), cards=list(getattr(self, "cards", ())))
        return twin

    def __repr__(self) -> str:
        if self.pid < 0:
            return f"<{type(self).__name__}, not seated>"
        return f"{self._title()} in {self.position} with {', '.join(self.cards) or 'no cards'}"

    def _title(self) -> str:
        return _TITLES[self.playerrole]

    def _list_move(
        self, game: Game, move: tuple[Any, ...], options: dict[str, list[dict[str, Any]]]
    ) -> None:
        """Add the actions that begin with a move of the engine."""
        match move:
            case "give", card, seat:
                options["give_knowledge"].append({"receiver": seat, "target": card})
            case "take", card:
                seat = next(p.pid for p in game.players if p is not self and card in p.cards)
                options["receive_knowledge"].append({"giver": seat, "target": card})
            case ("build",):
                stations = game.cities_rs
                closed = stations if len(stations) >= game._atlas.variant.stations else ["none"]
                options["build_researchstation"] += [{"replace": city} for city in closed]
            case "cure", color:
                suit = [card.name for card in self.cards if card.color == color]
                needed = game._atlas.engine.cards_for_cure(game, self.pid)
                options["discover_cure"] += [
                    {"color": color, "chosen_cards": list(cards)}
                    for cards in combinations(suit, needed)
                ]
            case "expert", card:
                options["special_charter_flight"] += [
                    {"discard": card, "target": city}
                    for city in game._atlas.cards
                    if city != self.position
                ]
            case "join", city:
                options["rally_flight"] += [
                    {"player": self.pid, "target_player": other.pid}
                    for other in game.players
                    if other.position == city
                ]
            case "dispatch", seat:
                options["rally_flight"] += [
                    {"player": seat, "target_player": other.pid}
                    for other in game.players
                    if other.position != game.players[seat].position
                ]


_TITLES = {role: role.name for role in PlayerRole}


class RandomPlayer(Player):
    """Chooses evenly among all pairs of an action and its arguments, with the `random` module."""

    def request_action(self, game: Game) -> tuple[str, dict[str, Any]]:
        """Any legal action."""
        options = self.available_actions(game)
        return random.choice([(name, given) for name in options for given in options[name]])

    def request_discard(self, game: Game) -> str:
        """Any card."""
        return random.choice(self.cards).name
