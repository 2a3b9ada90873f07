#pragma once

#include "games/hanabi/hanabi.hpp"

namespace kibitz::hanabi {

// The copies of each identity that the viewers cannot see.
Counts unseen_copies(const Hanabi& game, const View& view);

// One way of giving the hidden cards in the hands identities that their hints allow, without using
// more copies than are unseen: a bipartite matching.
class HiddenCards {
 public:
  struct Place {
    int seat;
    int slot;
    Cards allowed;
    Card card;
  };

  HiddenCards(const Hanabi& game, const View& view);

  [[nodiscard]] std::span<const Place> places() const { return {places_.begin(), places_.end()}; }
  // The identities that place `index` has in at least one such matching.
  [[nodiscard]] Cards possible(std::size_t index) const;
  // The viewed cards with this matching filled in, and the other unseen cards after them, sorted.
  [[nodiscard]] Deck deck(const Hanabi& game, const View& view) const;
  // Moves to a random matching, each arrangement of the physical cards being equally likely.
  void randomize(Rng& rng);

 private:
  bool assign(std::size_t index, Cards& tried);
  bool draw_independently(const Counts& unseen, Rng& rng);
  void swap_at_random(Rng& rng);

  FixedList<Place, kMaxPlayers * kMaxHand> places_;
  // The unseen copies that no place holds.
  Counts spare_;
};

// Shuffles the cards that have not been drawn.
void shuffle_deck(const Hanabi& game, State& state, Rng& rng);

}  // namespace kibitz::hanabi
