"""The objects under an observation's "pyhanabi" key, with the names that HLE gives them.

Colours and ranks are indices from 0, and -1 where they are hidden or do not apply.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kibitz._core.hanabi import Sight

__all__ = [
    "CHANCE_PLAYER_ID",
    "COLOR_CHAR",
    "AgentObservationType",
    "HanabiCard",
    "HanabiCardKnowledge",
    "HanabiHistoryItem",
    "HanabiMove",
    "HanabiMoveType",
    "HanabiObservation",
    "color_char_to_idx",
    "color_idx_to_char",
]

COLOR_CHAR = ["R", "Y", "G", "W", "B"]
CHANCE_PLAYER_ID = -1

_RANKS = 5
# In the engine's bits of open suits or ranks, the one that says that a hint named the value.
_NAMED = 1 << 7


def color_idx_to_char(color_idx: int) -> str | None:
    """The letter of a colour, or None for -1."""
    return None if color_idx == -1 else COLOR_CHAR[color_idx]


def color_char_to_idx(color_char: str) -> int:
    """The index of a colour's letter."""
    if color_char not in COLOR_CHAR:
        raise ValueError(f"{color_char!r} is no colour; those are {', '.join(COLOR_CHAR)}")
    return COLOR_CHAR.index(color_char)


class AgentObservationType(IntEnum):
    """MINIMAL leaves out what hints have told."""

    MINIMAL = 0
    CARD_KNOWLEDGE = 1


class HanabiMoveType(IntEnum):
    """DEAL occurs only in the history."""

    INVALID = 0
    PLAY = 1
    DISCARD = 2
    REVEAL_COLOR = 3
    REVEAL_RANK = 4
    DEAL = 5


@dataclass(frozen=True, repr=False)
class HanabiCard:
    """A card, or with -1 for both, the back of one."""

    _color: int
    _rank: int

    def color(self) -> int:
        """The colour."""
        return self._color

    def rank(self) -> int:
        """One less than the printed number."""
        return self._rank

    def valid(self) -> bool:
        """Whether the card can be seen."""
        return min(self._color, self._rank) >= 0

    def to_dict(self) -> dict[str, Any]:
        """As in "observed_hands"."""
        return {"color": color_idx_to_char(self._color), "rank": self._rank}

    def __repr__(self) -> str:
        return f"{COLOR_CHAR[self._color]}{self._rank + 1}" if self.valid() else "XX"


@dataclass(frozen=True, repr=False)
class HanabiCardKnowledge:
    """What hints have told about one card, without counting cards."""

    _colors: int
    _ranks: int

    def color(self) -> int | None:
        """The colour, if a hint has named it."""
        return _named(self._colors)

    def rank(self) -> int | None:
        """The rank, if a hint has named it."""
        return _named(self._ranks)

    def color_plausible(self, color_index: int) -> bool:
        """Whether no hint has ruled this colour out."""
        return bool(self._colors >> color_index & 1)

    def rank_plausible(self, rank_index: int) -> bool:
        """Whether no hint has ruled this rank out."""
        return bool(self._ranks >> rank_index & 1)

    def to_dict(self) -> dict[str, Any]:
        """As in "card_knowledge"."""
        color = self.color()
        return {"color": None if color is None else COLOR_CHAR[color], "rank": self.rank()}

    def __repr__(self) -> str:
        colors = "".join(char for i, char in enumerate(COLOR_CHAR) if self.color_plausible(i))
        ranks = "".join(str(rank + 1) for rank in range(_RANKS) if self.rank_plausible(rank))
        named = ("X" if self.color() is None else colors) + ("X" if self.rank() is None else ranks)
        return f"{named}|{colors}{ranks}"


def _named(bits: int) -> int | None:
    return (bits - _NAMED).bit_length() - 1 if bits & _NAMED else None


@dataclass(frozen=True, repr=False)
class HanabiMove:
    """A move. The four get_ methods make one."""

    _type: HanabiMoveType
    _card_index: int = -1
    _target_offset: int = -1
    _color: int = -1
    _rank: int = -1

    @staticmethod
    def get_play_move(card_index: int) -> HanabiMove:
        """Play the card in this slot."""
        return HanabiMove(HanabiMoveType.PLAY, card_index)

    @staticmethod
    def get_discard_move(card_index: int) -> HanabiMove:
        """Discard the card in this slot."""
        return HanabiMove(HanabiMoveType.DISCARD, card_index)

    @staticmethod
    def get_reveal_color_move(target_offset: int, color: int) -> HanabiMove:
        """Hint a colour to the seat that many places on."""
        return HanabiMove(HanabiMoveType.REVEAL_COLOR, -1, target_offset, color)

    @staticmethod
    def get_reveal_rank_move(target_offset: int, rank: int) -> HanabiMove:
        """Hint a rank to the seat that many places on."""
        return HanabiMove(HanabiMoveType.REVEAL_RANK, -1, target_offset, -1, rank)

    def type(self) -> HanabiMoveType:
        """The kind of move."""
        return self._type

    def card_index(self) -> int:
        """The slot that is played or discarded."""
        return self._card_index

    def target_offset(self) -> int:
        """How many places after the mover the receiver of a hint sits."""
        return self._target_offset

    def color(self) -> int:
        """The colour that is hinted or dealt."""
        return self._color

    def rank(self) -> int:
        """The rank that is hinted or dealt."""
        return self._rank

    def to_dict(self) -> dict[str, Any]:
        """As in "legal_moves"."""
        move: dict[str, Any] = {"action_type": self._type.name}
        if self._card_index >= 0:
            move["card_index"] = self._card_index
        if self._target_offset >= 0:
            move["target_offset"] = self._target_offset
        if self._color >= 0 or self._type == HanabiMoveType.DEAL:
            move["color"] = color_idx_to_char(self._color)
        if self._rank >= 0 or self._type == HanabiMoveType.DEAL:
            move["rank"] = self._rank
        return move

    def __repr__(self) -> str:
        if self._type == HanabiMoveType.DEAL:
            return f"(Deal {HanabiCard(self._color, self._rank)})"
        if self._target_offset < 0:
            return f"({self._type.name.title()} {self._card_index})"
        told = f"color {COLOR_CHAR[self._color]}" if self._rank < 0 else f"rank {self._rank + 1}"
        return f"(Reveal player +{self._target_offset} {told})"


@dataclass(frozen=True, repr=False)
class HanabiHistoryItem:
    """A move that was made, or a card that was drawn. Seats are offsets from the observer."""

    _move: HanabiMove
    _player: int = CHANCE_PLAYER_ID
    _deal_to_player: int = -1
    _card: HanabiCard = HanabiCard(-1, -1)
    _scored: bool = False
    _information_token: bool = False
    _revealed: tuple[int, ...] = ()
    _newly_revealed: tuple[int, ...] = ()

    def move(self) -> HanabiMove:
        """What was done."""
        return self._move

    def player(self) -> int:
        """Who did it; CHANCE_PLAYER_ID for a draw."""
        return self._player

    def deal_to_player(self) -> int:
        """Who drew the card."""
        return self._deal_to_player

    def color(self) -> int:
        """The colour of the card that was played or discarded."""
        return self._card.color()

    def rank(self) -> int:
        """The rank of the card that was played or discarded."""
        return self._card.rank()

    def scored(self) -> bool:
        """Whether a play succeeded."""
        return self._scored

    def information_token(self) -> bool:
        """Whether the move gave a token back."""
        return self._information_token

    def card_info_revealed(self) -> list[int]:
        """The slots that a hint touched."""
        return list(self._revealed)

    def card_info_newly_revealed(self) -> list[int]:
        """The slots that a hint touched and no hint of its kind had touched before."""
        return list(self._newly_revealed)

    def __repr__(self) -> str:
        return f"<{self._move}>" if self._player < 0 else f"<{self._move} by player {self._player}>"


@dataclass(frozen=True, eq=False, repr=False)
class HanabiObservation:
    """What one seat knows at one moment. Hands are listed by offset from that seat."""

    _offset: int
    _hands: list[list[HanabiCard]]
    _knowledge: list[list[HanabiCardKnowledge]]
    _discards: list[HanabiCard]
    _fireworks: list[int]
    _deck: int
    _tokens: int
    _lives: int
    _legal: list[HanabiMove]
    _history: list[HanabiHistoryItem]
    _sight: Sight

    def cur_player_offset(self) -> int:
        """The seat to move; 0 is the observer."""
        return self._offset

    def num_players(self) -> int:
        """The number of seats."""
        return len(self._hands)

    def observed_hands(self) -> list[list[HanabiCard]]:
        """Each hand, oldest card first. The observer's own cards are not valid()."""
        return [hand[:] for hand in self._hands]

    def card_knowledge(self) -> list[list[HanabiCardKnowledge]]:
        """What hints have told about each card of `observed_hands`."""
        return [hand[:] for hand in self._knowledge]

    def discard_pile(self) -> list[HanabiCard]:
        """The discards and failed plays, earliest first."""
        return self._discards[:]

    def fireworks(self) -> list[int]:
        """The height of each colour's stack."""
        return self._fireworks[:]

    def deck_size(self) -> int:
        """The cards left to draw."""
        return self._deck

    def information_tokens(self) -> int:
        """The hints left."""
        return self._tokens

    def life_tokens(self) -> int:
        """The lives left."""
        return self._lives

    def legal_moves(self) -> list[HanabiMove]:
        """Empty unless the observer is to move."""
        return self._legal[:]

    def last_moves(self) -> list[HanabiHistoryItem]:
        """What has happened, latest first, back to and including the observer's last move."""
        return self._history[:]

    def card_playable_on_fireworks(self, color: int, rank: int) -> bool:
        """Whether playing such a card would score."""
        return 0 <= color < len(self._fireworks) and self._fireworks[color] == rank

    def __repr__(self) -> str:
        return (
            f"<HanabiObservation: hands {self._hands}, fireworks {self._fireworks}, "
            f"{self._tokens} hints, {self._lives} lives, {self._deck} cards to draw>"
        )
