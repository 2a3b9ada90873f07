"""From what the engine shows a seat to HLE's observation, and from HLE's actions to numbers."""

from __future__ import annotations

import operator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import compress
from typing import TYPE_CHECKING, Any

from kibitz._core import InputError
from kibitz.hanabi.pyhanabi import (
    _RANKS,
    COLOR_CHAR,
    HanabiCard,
    HanabiCardKnowledge,
    HanabiHistoryItem,
    HanabiMove,
    HanabiMoveType,
    HanabiObservation,
)

if TYPE_CHECKING:
    from kibitz._core.hanabi import Facts, Sight

# The engine's rulesets with HLE's cards. Games with fewer colours use part of the smallest.
RULESETS = {3: "3colors", 4: "4colors", 5: "5colors"}
_COPIES_OF_SUIT = 10
# By the engine's code, which is -1 for a hidden card.
_CARDS = [*(HanabiCard(*divmod(code, _RANKS)) for code in range(25)), HanabiCard(-1, -1)]

_knowledge = cache(HanabiCardKnowledge)


@dataclass(frozen=True)
class Layout:
    """The size of a game, which decides its move numbers and its vector."""

    players: int
    colors: int
    hand_size: int
    tokens: int
    lives: int
    minimal: bool = False

    @property
    def suits(self) -> int:
        """The colours that the engine believes there are."""
        return max(self.colors, min(RULESETS))

    @cached_property
    def engine_moves(self) -> list[HanabiMove]:
        """By the engine's number."""
        slots, offsets = range(self.hand_size), range(1, self.players)
        return [
            *map(HanabiMove.get_discard_move, slots),
            *map(HanabiMove.get_play_move, slots),
            *(HanabiMove.get_reveal_color_move(o, c) for o in offsets for c in range(self.suits)),
            *(HanabiMove.get_reveal_rank_move(o, r) for o in offsets for r in range(_RANKS)),
        ]

    @cached_property
    def numbers(self) -> list[int]:
        """The engine's number for each of HLE's uids."""
        return [n for n, move in enumerate(self.engine_moves) if move.color() < self.colors]

    @cached_property
    def uids(self) -> dict[int, int]:
        """The reverse of `numbers`."""
        return {number: uid for uid, number in enumerate(self.numbers)}

    @cached_property
    def kept_bits(self) -> list[bool]:
        """Which bits of the engine's vector are in HLE's."""

        def by_suit(width: int) -> list[bool]:
            return [suit < self.colors for suit in range(self.suits) for _ in range(width)]

        players, hand, card = self.players, self.hand_size, by_suit(_RANKS)
        hands = card * hand * (players - 1) + [True] * players
        deck = by_suit(_COPIES_OF_SUIT)[players * hand :]
        board = deck + card + [True] * (self.tokens + self.lives) + by_suit(_COPIES_OF_SUIT)
        last = [True] * (2 * players + 4) + by_suit(1) + [True] * (_RANKS + 2 * hand) + card
        knowledge = (card + by_suit(1) + [True] * _RANKS) * players * hand
        return hands + board + last + [True, True] + ([] if self.minimal else knowledge)

    def number_of(self, action: object, observation: HanabiObservation) -> int:
        """The engine's number for a uid, an action dictionary or a HanabiMove that is legal."""
        if isinstance(action, HanabiMove):
            action = action.to_dict()
        legal = observation.legal_moves()
        if isinstance(action, dict):
            for move in legal:
                if move.to_dict().items() <= action.items():
                    return self.engine_moves.index(move)
        else:
            try:
                uid = operator.index(action)  # type: ignore[arg-type]
            except TypeError:
                raise InputError(f"an action is a dictionary or a uid, not {action!r}") from None
            if 0 <= uid < len(self.numbers) and self.engine_moves[self.numbers[uid]] in legal:
                return self.numbers[uid]
        choices = {self.uids[self.engine_moves.index(move)]: move for move in legal}
        raise InputError(f"{action} is not legal; the legal moves, by uid, are {choices}")


class Observer:
    """Follows one game from one seat. It must be shown every position, in order."""

    def __init__(self, layout: Layout, seat: int) -> None:
        self._layout = layout
        self._seat = seat
        self._before: Facts | None = None
        self._history: list[HanabiHistoryItem] = []

    def see(self, sight: Sight) -> dict[str, Any]:
        """The observation dictionary of the next position."""
        layout, facts = self._layout, sight.facts()
        self._remember(facts)
        hands = [[_CARDS[card] for card, _, _ in hand] for hand in facts["hands"]]
        unused = (1 << layout.suits) - (1 << layout.colors)
        nothing = _knowledge((1 << layout.colors) - 1, (1 << _RANKS) - 1)
        knowledge = [
            [nothing if layout.minimal else _knowledge(s & ~unused, r) for _, s, r in hand]
            for hand in facts["hands"]
        ]
        discards = [_CARDS[card] for card in facts["discards"]]
        legal = [layout.engine_moves[number] for number in facts["legal"]]
        fireworks = facts["stacks"][: layout.colors]
        offset = (facts["mover"] - self._seat) % layout.players
        whole = not (unused or layout.minimal)
        tokens, lives, deck = facts["tokens"], facts["fuses"], facts["deck"]
        return {
            "current_player": facts["mover"],
            "current_player_offset": offset,
            "life_tokens": lives,
            "information_tokens": tokens,
            "num_players": layout.players,
            "deck_size": deck,
            "fireworks": dict(zip(COLOR_CHAR, fireworks, strict=False)),
            "legal_moves": [move.to_dict() for move in legal],
            "legal_moves_as_int": [layout.uids[number] for number in facts["legal"]],
            "observed_hands": [[card.to_dict() for card in hand] for hand in hands],
            "discard_pile": [card.to_dict() for card in discards],
            "card_knowledge": [[card.to_dict() for card in hand] for hand in knowledge],
            "vectorized": list(
                sight.vector() if whole else compress(sight.vector(), layout.kept_bits)
            ),
            "pyhanabi": HanabiObservation(
                offset,
                hands,
                knowledge,
                discards,
                fireworks,
                deck,
                tokens,
                lives,
                legal,
                self._history,
                sight,
            ),
        }

    def _remember(self, facts: Facts) -> None:
        before, self._before = self._before, facts
        if before is None or facts["last"] is None:
            return
        seat, number, card, touched, scored, refunded = facts["last"]
        players = self._layout.players
        mover = (seat - self._seat) % players
        move = self._layout.engine_moves[number]
        slots = tuple(slot for slot in range(self._layout.hand_size) if touched >> slot & 1)
        hand = before["hands"][(mover + move.target_offset()) % players]
        known = [HanabiCardKnowledge(suits, ranks) for _, suits, ranks in hand]
        by_color = move.type() == HanabiMoveType.REVEAL_COLOR
        news = tuple(
            s for s in slots if (known[s].color() if by_color else known[s].rank()) is None
        )
        token = refunded or move.type() == HanabiMoveType.DISCARD
        items = [HanabiHistoryItem(move, mover, -1, _CARDS[card], scored, token, slots, news)]
        if facts["deck"] < before["deck"]:
            drawn = _CARDS[facts["hands"][mover][-1][0]]
            deal = HanabiMove(HanabiMoveType.DEAL, -1, -1, drawn.color(), drawn.rank())
            items.insert(0, HanabiHistoryItem(deal, _deal_to_player=mover))
        self._history = items if mover == 0 else items + self._history
