#pragma once

#include <array>
#include <cstdint>

#include "core/bits.hpp"

namespace kibitz::hanabi {

inline constexpr int kRanks = 5;
inline constexpr int kMaxSuits = 6;
inline constexpr int kIdentities = kMaxSuits * kRanks;
inline constexpr int kMaxDeck = 60;
inline constexpr int kMaxPlayers = 6;
inline constexpr int kMaxHand = 6;

// What is printed on a card: 5 x suit + rank. In code a rank runs from 0 to 4, one less than the
// printed number.
using Card = std::uint8_t;
inline constexpr Card kHidden = 31;

using Cards = BitSet<Card, std::uint32_t>;
// Places in a hand. Slot 0 holds the oldest card.
using Slots = BitSet<int, std::uint32_t>;
// A number for each identity, with room for kHidden.
using Counts = std::array<std::uint8_t, 32>;

constexpr Card card_of(int suit, int rank) { return static_cast<Card>(suit * kRanks + rank); }
constexpr int suit_of(Card card) { return card / kRanks; }
constexpr int rank_of(Card card) { return card % kRanks; }

inline constexpr std::uint32_t kOneOfEachSuit = 0b00001'00001'00001'00001'00001'00001;
inline constexpr std::uint32_t kWholeSuit = 0b11111;

constexpr Cards cards_of_rank(int rank) { return Cards::from_word(kOneOfEachSuit << rank); }
constexpr Cards cards_of_suit(int suit) { return Cards::from_word(kWholeSuit << (suit * kRanks)); }

// The cards that go on top of these.
constexpr Cards successors(Cards cards) {
  return Cards::from_word((cards - cards_of_rank(kRanks - 1)).word() << 1);
}

// The card and those above it in its suit.
constexpr Cards cards_from(Card card) { return cards_of_suit(suit_of(card)) - Cards::below(card); }

constexpr bool within(Cards part, Cards whole) { return (part - whole).empty(); }

}  // namespace kibitz::hanabi
