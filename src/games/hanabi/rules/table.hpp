#pragma once

#include <array>
#include <cstdint>

#include "core/game.hpp"
#include "games/hanabi/rules/cards.hpp"
#include "games/hanabi/rules/variant.hpp"

namespace kibitz::hanabi {

// Each card leaves once and can return one token, and each hint spends one.
inline constexpr int kMaxTurns = 2 * kMaxDeck + kMaxTokens;

// A byte for each slot of a hand, so that a hint or a draw updates all slots at once.
struct Lanes {
  static constexpr std::uint64_t kOnes = 0x0101010101010101U;

  constexpr unsigned operator[](int slot) const { return (word >> (8 * slot)) & 0xffU; }
  constexpr void set(int slot, std::uint64_t byte) {
    word = (word & ~(std::uint64_t{0xff} << (8 * slot))) | (byte << (8 * slot));
  }
  // The later slots move down.
  constexpr void remove(int slot) {
    const std::uint64_t earlier = (std::uint64_t{1} << (8 * slot)) - 1;
    word = (word & earlier) | ((word >> 8) & ~earlier);
  }
  // The bits that any slot has.
  [[nodiscard]] constexpr unsigned any() const {
    std::uint64_t folded = word | (word >> 32);
    folded |= folded >> 16;
    return (folded | (folded >> 8)) & 0xffU;
  }
  [[nodiscard]] constexpr Slots having(int bit) const {
    constexpr std::uint64_t kGather = 0x0102040810204080U;
    return Slots::from_word(static_cast<std::uint32_t>((((word >> bit) & kOnes) * kGather) >> 56));
  }
  bool operator==(const Lanes&) const = default;

  std::uint64_t word = 0;
};

// What everyone knows about a hand.
struct Hand {
  // The bit of `suits` and `ranks` that says that a hint of that kind has touched the card.
  static constexpr int kTouchedBit = 7;

  [[nodiscard]] Slots slots() const { return Slots::below(size); }
  [[nodiscard]] Slots touched() const { return Lanes{suits.word | ranks.word}.having(kTouchedBit); }
  // The identities that hints, positive and negative, leave open.
  [[nodiscard]] Cards hinted(int slot) const {
    return Cards::from_word(kOnesOfSuits[suits[slot] % kOnesOfSuits.size()] *
                            (ranks[slot] & kWholeSuit));
  }
  bool operator==(const Hand&) const = default;

  // A card's order is its place in the deck before the deal.
  Lanes orders;
  // A bit for each suit and rank that the card may have.
  Lanes suits;
  Lanes ranks;
  std::uint8_t size = 0;

 private:
  static constexpr std::array<std::uint32_t, 1U << kMaxSuits> kOnesOfSuits = [] {
    std::array<std::uint32_t, 1U << kMaxSuits> ones{};
    for (unsigned bits = 0; bits < ones.size(); ++bits) {
      for (const int suit : Slots::from_word(bits)) ones[bits] |= 1U << (suit * kRanks);
    }
    return ones;
  }();
};

enum class Ending : std::uint8_t {
  kNone,
  kPerfect,
  kStrikeout,
  kOutOfCards,
  kNoPlaysLeft,
  kPerfectMissed,
};

// What the latest move did.
struct LastMove {
  Seat seat = 0;
  // The card played or discarded.
  Card card = kHidden;
  // A bit for each slot that a hint touched.
  std::uint8_t touched = 0;
  bool scored = false;
  // A completed suit gave a token back.
  bool refunded = false;

  bool operator==(const LastMove&) const = default;
};

// All that is public.
struct Table {
  [[nodiscard]] bool over() const { return ending != Ending::kNone; }
  [[nodiscard]] int height(int suit) const { return (played & cards_of_suit(suit)).size(); }
  [[nodiscard]] Cards playable() const { return (successors(played) | cards_of_rank(0)) & needed; }
  // Needed, and down to one copy.
  [[nodiscard]] Cards critical() const { return needed & single; }
  // The fireworks that the discards still allow.
  [[nodiscard]] int ceiling() const { return (played | needed).size(); }
  bool operator==(const Table&) const = default;

  std::array<Hand, kMaxPlayers> hands{};
  Cards played;
  // Neither played nor cut off by discards.
  Cards needed;
  // The identities with at least one copy, and with exactly one, in the hands and the deck.
  Cards remaining;
  Cards single;
  // The copies in the hands and the deck.
  Counts left{};
  LastMove last;
  Seat mover = 0;
  std::uint8_t tokens = 0;
  std::uint8_t fuses = 0;
  // Cards in the deck.
  std::uint8_t deck = 0;
  // Turns of the last round that are still to come; a whole round until it begins.
  std::uint8_t last_turns = 0;
  Ending ending = Ending::kNone;
  std::uint8_t discard_count = 0;
  std::uint8_t turn = 0;
  // Earliest first, misplays included.
  std::array<Card, kMaxDeck> discards{};
  // The action of each turn so far.
  std::array<std::uint8_t, kMaxTurns> log{};
};

using Deck = std::array<Card, kMaxDeck>;

// By slot, a bit for each colour hint and each rank hint that touches the card there.
struct Faces {
  Lanes colors;
  Lanes ranks;
};

struct State {
  [[nodiscard]] Card card(int seat, int slot) const {
    return cards[table.hands[seat].orders[slot]];
  }

  Table table;
  // By order.
  Deck cards{};
  // Follows from the above.
  std::array<Faces, kMaxPlayers> faces{};
};

struct View {
  [[nodiscard]] Card card(int seat, int slot) const {
    return cards[table.hands[seat].orders[slot]];
  }
  [[nodiscard]] bool sees(int seat) const { return seats.without(static_cast<Seat>(seat)).any(); }
  bool operator==(const View&) const = default;

  Table table;
  // By order; kHidden for a card that the viewers have not seen.
  Deck cards{};
  Seats seats;
};

}  // namespace kibitz::hanabi
