#pragma once

#include "games/hanabi/agents/habits/reading.hpp"

namespace kibitz::hanabi {

// The move of a player who follows `habits` and does not think ahead. It reads neither the mover's
// cards nor the deck.
Action habit_move(const Hanabi& game, const Habits& habits, const State& state,
                  const TableBeliefs& beliefs, Rng& rng);

// The hint that names the rank, or a colour, of a card in the hand `offset` seats on.
inline Action rank_hint_for(const Hanabi& game, int offset, Card card) {
  return game.rank_hint(offset, rank_of(card));
}
inline Action color_hint_for(const Hanabi& game, int offset, Card card) {
  return game.color_hint(offset, std::countr_zero(game.variant().colors_touching[card]));
}

// The slots whose rank, or whose suit, the hints have settled.
inline Slots settled(const Lanes& open, Slots slots) {
  Slots found;
  for (const int slot : slots) {
    if (std::has_single_bit(open[slot] & ~(1U << Hand::kTouchedBit))) found.insert(slot);
  }
  return found;
}

// The hint that tells what is missing about a card, rank first. Its holder must lack one of them.
inline Action spelling_hint(const Hanabi& game, int offset, const Hand& hand, int slot, Card card,
                            bool rank_first = true) {
  const Slots one = Slots::of(slot);
  if (rank_first ? settled(hand.ranks, one).empty() : settled(hand.suits, one).any()) {
    return rank_hint_for(game, offset, card);
  }
  // A wild card shows itself only under a second colour.
  const unsigned colors = game.variant().colors_touching[card];
  const unsigned unnamed = colors & ~hand.suits[slot];
  return game.color_hint(offset, std::countr_zero(unnamed != 0 ? unnamed : colors));
}

inline Slots spelt_out(const Hand& hand) {
  return settled(hand.suits, settled(hand.ranks, hand.slots()));
}

inline Slots holding(const State& state, int seat, Cards among) {
  const Hand& hand = state.table.hands[seat];
  std::uint32_t found = 0;
  for (int slot = 0; slot < hand.size; ++slot) {
    found |= static_cast<std::uint32_t>(among.contains(state.card(seat, slot))) << slot;
  }
  return Slots::from_word(found);
}

inline int any_slot(Slots slots, Rng& rng) {
  for (std::size_t skip = rng.below(static_cast<std::size_t>(slots.size())); skip > 0; --skip) {
    slots.erase(slots.first());
  }
  return slots.first();
}

// A random attribute of one of these cards.
inline Action any_hint(const Hanabi& game, const State& state, int offset, Slots slots, Rng& rng) {
  const Card card = state.card(game.seat_after(state.table.mover, offset), any_slot(slots, rng));
  return rng.below(2) == 0 ? rank_hint_for(game, offset, card) : color_hint_for(game, offset, card);
}

inline Action any_move(const Hanabi& game, const State& state, Rng& rng) {
  Hanabi::Moves moves;
  game.legal(state, state.table.mover, moves);
  return rng.pick(moves);
}

}  // namespace kibitz::hanabi
