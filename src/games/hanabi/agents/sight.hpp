#pragma once

#include "games/hanabi/hanabi.hpp"

namespace kibitz::hanabi {

inline constexpr int kNoSlot = -1;
inline constexpr int kPercent = 100;
// Weights were fitted with this many tokens, and count no further.
inline constexpr int kUsualTokens = 8;

// A multiset of cards, as the identities with at least one, two and three copies.
struct Copies {
  Copies(const Variant& variant, const Table& table)
      : once(table.remaining), twice(table.remaining - table.single) {
    for (int suit = 0; suit < variant.suits; ++suit) {
      const Card one = card_of(suit, 0);
      thrice |= Cards::from_word((table.left[one] == 3 ? 1U : 0U) << one);
    }
  }

  void remove(Card card) {
    const Cards gone = Cards::of(card);
    once -= gone - twice;
    twice -= gone - thrice;
    thrice -= gone;
  }
  [[nodiscard]] int count(Cards cards) const {
    return (cards & once).size() + (cards & twice).size() + (cards & thrice).size();
  }

  Cards once;
  Cards twice;
  Cards thrice;
};

// What the mover learns from looking at the other hands.
struct Sight {
  Sight(const Hanabi& game, const State& state) : unseen(game.variant(), state.table) {
    for (int offset = 1; offset < game.seats(); ++offset) {
      const Seat seat = game.seat_after(state.table.mover, offset);
      for (int slot = 0; slot < state.table.hands[seat].size; ++slot) {
        const Card card = state.card(seat, slot);
        unseen.remove(card);
        doubled |= visible & Cards::of(card);
        visible.insert(card);
        held[seat].insert(card);
      }
    }
  }

  Copies unseen;
  // In the other hands at least once, and at least twice.
  Cards visible;
  Cards doubled;
  std::array<Cards, kMaxPlayers> held{};
};

// The discards that the team can still make and reach the ceiling, if all else goes well.
inline int pace(const Hanabi& game, const Table& table) {
  return game.variant().has_last_round() ? table.deck + table.last_turns - table.needed.size()
                                         : kMaxDeck;
}

inline bool in_last_round(const Hanabi& game, const Table& table) {
  return table.deck == 0 && game.variant().has_last_round();
}

// Whether a partner needs more than the one turn that the last round would give it.
inline bool partner_lags(const Hanabi& game, const Table& table, const Sight& sight) {
  return game.variant().has_last_round() && std::ranges::any_of(sight.held, [&](Cards held) {
           return (held & table.needed).size() > 1 && (held & table.playable()).any();
         });
}

// The cards that these go on top of.
inline Cards predecessors(Cards cards) {
  return Cards::from_word((cards - cards_of_rank(0)).word() >> 1);
}

inline bool is_single(Cards cards) { return std::has_single_bit(cards.word()); }

// These give kNoSlot for no slots.
inline int newest(Slots slots) { return std::bit_width(slots.word()) - 1; }
inline int oldest(Slots slots) { return slots.any() ? slots.first() : kNoSlot; }

// Empty for kNoSlot.
inline Slots only_slot(int slot) { return slot == kNoSlot ? Slots() : Slots::of(slot); }

// The set once `slot` has left the hand and the later slots have moved down.
inline Slots closed_up(Slots slots, int slot) {
  const Slots earlier = Slots::below(slot);
  return (slots & earlier) | (Slots::from_word(slots.word() >> 1) - earlier);
}

}  // namespace kibitz::hanabi
