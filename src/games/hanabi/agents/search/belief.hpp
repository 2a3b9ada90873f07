#pragma once

#include <vector>

#include "games/hanabi/agents/policy.hpp"

namespace kibitz::hanabi {

// The hands that the mover may hold, with weights.
class HandGuesses {
 public:
  struct Guess {
    std::array<Card, kMaxHand> cards{};
    // For a guesser who is unsure of its partners too: by seat, the style that goes with this hand.
    std::array<std::uint8_t, kMaxPlayers> styles{};
    double weight = 1;
  };

  // Starts with the one guess of no cards.
  HandGuesses(const Hanabi& game, const View& view)
      : game_(game), unseen_(unseen_copies(game, view)), guesses_(1) {}

  // Adds a slot: each guess is continued by each identity in `hinted` that has a copy left, and
  // one outside `expected` counts for `doubt`. At most `most` guesses are kept, by resampling.
  void extend(Cards hinted, Cards expected, double doubt, std::size_t most, Rng& rng);
  // Drops the guesses of next to no weight, and makes the rest ready to be drawn from. If
  // resampling has left none, takes the mover's hand in `fallback`.
  void finish(const State& fallback);

  [[nodiscard]] std::vector<Guess>& guesses() { return guesses_; }
  [[nodiscard]] const std::vector<Guess>& guesses() const { return guesses_; }
  // Gives the mover of `state` that hand, and the deck the other unseen cards in sorted order.
  void install(const Guess& guess, State& state) const;
  // The same for a guess drawn by weight, which it returns, and with the deck shuffled.
  const Guess& install_random(State& state, Rng& rng) const;
  // Thins the guesses out to about `most`.
  void resample(std::size_t most, Rng& rng);

 private:
  const Hanabi& game_;
  Counts unseen_;
  std::vector<Guess> guesses_;
  std::vector<double> cumulative_;
  int slots_ = 0;
};

struct BeliefLimits {
  // Hands kept at a time.
  std::size_t guesses = 600;
  // The weight that a hand keeps for each partner's move that the policy would not have made.
  double doubt = 0.03;
};

// Guesses the mover's hand from the oldest card to the newest. A partner's move depends only on the
// cards that were in the hand by then, so it weeds the guesses as soon as those are filled in.
// `world` fits `view`; `memories` has the memory before each turn, the present one included.
template <class Policy>
HandGuesses guess_hand(const Hanabi& game, const Policy& policy, const View& view,
                       const State& world, std::span<const typename Policy::Memory> memories,
                       const BeliefLimits& limits, Rng& rng) {
  // The policy's own conclusions fail far more rarely than its choice among good moves.
  const double misled = limits.doubt * limits.doubt;
  const Table& table = view.table;
  const Seat seat = table.mover;
  const Hand& hand = table.hands[seat];
  HandGuesses guesses(game, view);
  State past = game.deal(world.cards);
  for (const int slot : hand.slots()) {
    guesses.extend(hand.hinted(slot), Policy::belief(memories.back(), seat, slot), misled,
                   limits.guesses, rng);
    const int next_card = slot + 1 < hand.size ? static_cast<int>(hand.orders[slot + 1]) : kMaxDeck;
    while (Policy::kPublicMemory && past.table.turn < table.turn &&
           game.next_order(past.table) <= next_card) {
      const int turn = past.table.turn;
      Slots places;
      for (const int place : past.table.hands[seat].slots()) {
        if (view.cards[past.table.hands[seat].orders[place]] == kHidden) places.insert(place);
      }
      if (past.table.mover != seat && places.any()) {
        State trial = past;
        for (HandGuesses::Guess& guess : guesses.guesses()) {
          int filled = 0;
          for (const int place : places) game.put(trial, seat, place, guess.cards[filled++]);
          if (choose(policy, trial, memories[turn]).action != table.log[turn])
            guess.weight *= limits.doubt;
        }
      }
      game.apply(past, table.log[turn]);
    }
  }
  guesses.finish(world);
  return guesses;
}

}  // namespace kibitz::hanabi
