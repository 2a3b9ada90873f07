"""Cards and the two decks. A deck is a list of piles; the top pile and its top card come last."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, Any

from kibitz.pandemic._enums import CardType

if TYPE_CHECKING:
    from kibitz.pandemic._table import Table


class Card(str):
    """A card. It equals its name, and cannot be changed, so games share it."""

    __slots__ = ("cardtype", "color", "name")
    name: str
    cardtype: CardType
    color: str | None

    def __new__(cls, name: str, cardtype: CardType, color: str | None = None) -> Card:
        card = super().__new__(cls, name)
        for key, value in (("name", str(name)), ("cardtype", cardtype), ("color", color)):
            object.__setattr__(card, key, value)
        return card

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Card cannot be changed: put a new one in its place")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.name, self.cardtype, self.color)

    def __repr__(self) -> str:
        return self.name


EPIDEMIC = Card("Epidemic", CardType.EPIDEMIC, "epidemic")
NO_CARD = Card("", CardType.MISSING)


def _take(piles: list[list[Card]], end: int) -> Card:
    """Remove the card at one end of a deck, and its pile if that leaves it empty."""
    while piles:
        pile = piles[end]
        if len(pile) <= 1:
            del piles[end]
        if pile:
            return pile.pop(end)
    return NO_CARD


class PlayerDeck:
    """The player cards.

    `deck` has one pile for each epidemic, and is not for agents to read. `epidemic_countdown` is
    the size of the top pile, and `expecting_epidemic` says that its epidemic is still there.
    `colors` counts the cards left by colour, "epidemic" and None included.
    """

    def __init__(self, piles: list[list[Card]], colors: list[str]) -> None:
        self.deck = piles
        self.discard: list[Card] = []
        self.colors: dict[str | None, int] = dict.fromkeys([*colors, "epidemic", None], 0)
        for pile in piles:
            for card in pile:
                self.colors[card.color] += 1
        self.remaining = sum(self.colors.values())
        self.epidemic_countdown = len(piles[-1]) if piles else 0
        self.expecting_epidemic = bool(piles) and EPIDEMIC in piles[-1]

    def draw(self) -> Card:
        """Take the top card. An empty deck gives a MISSING one, and `remaining` falls below 0."""
        card = _take(self.deck, -1)
        if card is NO_CARD:
            self.remaining = min(self.remaining, 0)
        else:
            self.colors[card.color] -= 1
        self.remaining -= 1
        top = self.deck[-1] if self.deck else []
        self.epidemic_countdown = len(top)
        self.expecting_epidemic = EPIDEMIC in top
        return card

    @property
    def chances_epidemic(self) -> float:
        """The expected number of epidemics among the next two cards."""
        expected, draws = 0.0, 2
        for pile in filter(None, reversed(self.deck)):
            taken = min(draws, len(pile))
            expected += pile.count(EPIDEMIC) * taken / len(pile)
            draws -= taken
        return expected

    @property
    def possible_deck(self) -> list[list[Card]]:
        """A `deck` drawn evenly, by the `random` module, from those that the players must allow."""
        return self.get_possible_deck()

    def get_possible_deck(self, prng: random.Random | None = None) -> list[list[Card]]:
        """`possible_deck`, with your own generator."""
        shuffle = (prng or random).shuffle
        # Sorted, so that the result owes nothing to the true order.
        cities = sorted(card for pile in self.deck for card in pile if card != EPIDEMIC)
        shuffle(cities)
        piles = [
            [
                card if card == EPIDEMIC else cities.pop()
                for card in sorted(pile, key=EPIDEMIC.__eq__)
            ]
            for pile in self.deck
        ]
        for pile in piles:
            shuffle(pile)
        return piles

    def __copy__(self) -> PlayerDeck:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.deck = [pile[:] for pile in self.deck]
        twin.discard = self.discard[:]
        twin.colors = self.colors.copy()
        return twin

    def __repr__(self) -> str:
        return f"<PlayerDeck: {self.remaining} cards, {self.colors['epidemic']} of them epidemics>"


class InfectionDeck:
    """The infection cards. Each epidemic adds a pile to `deck`, which is not for agents to read."""

    def __init__(self, piles: list[list[Card]], discard: list[Card]) -> None:
        self.deck = piles
        self.discard = discard

    def draw(self) -> Card:
        """Move the top card to `discard` and return it. An empty deck gives a MISSING one."""
        return self._turn(-1)

    def draw_bottom(self) -> Card:
        """`draw`, from the bottom."""
        return self._turn(0)

    def intensify(self, game: Table | None = None) -> None:
        """Shuffle the discards back on top, with the luck of `game` or of the `random` module."""
        pile = self.discard[:]
        if game is None:
            random.shuffle(pile)
        else:
            pile.sort(key=game._reshuffled().__getitem__)
        if pile:
            self.deck.append(pile)
        self.discard.clear()

    @property
    def known_cards(self) -> list[list[str]]:
        """The names in each pile, sorted. The pile that is drawn next comes last."""
        return [sorted(card.name for card in pile) for pile in self.deck]

    @property
    def possible_deck(self) -> list[list[Card]]:
        """A `deck` with each pile shuffled by the `random` module."""
        return self.get_possible_deck()

    def get_possible_deck(self, prng: random.Random | None = None) -> list[list[Card]]:
        """`possible_deck`, with your own generator."""
        return [(prng or random).sample(sorted(pile), len(pile)) for pile in self.deck]

    def __copy__(self) -> InfectionDeck:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.deck = [pile[:] for pile in self.deck]
        twin.discard = self.discard[:]
        return twin

    def __repr__(self) -> str:
        return f"<InfectionDeck: piles of {[len(pile) for pile in self.deck]}, top last>"

    def _turn(self, end: int) -> Card:
        card = _take(self.deck, end)
        if card is not NO_CARD:
            self.discard.append(card)
        return card
