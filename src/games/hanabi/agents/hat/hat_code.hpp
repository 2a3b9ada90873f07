#pragma once

#include "games/hanabi/agents/hat/hat_weights.hpp"
#include "games/hanabi/agents/sight.hpp"

// The code of the information strategy (Cox and others, "How to Make the Perfect Fireworks
// Display"). Public facts choose questions about each hand, the answers make one number for each
// hand, and a move stands for the sum of those numbers.

namespace kibitz::hanabi {

// By slot, the identities that everyone knows a card to be among.
using HandBelief = std::array<Cards, kMaxHand>;
using Beliefs = std::array<HandBelief, kMaxPlayers>;

// Chooses the questions about a hand, from public facts alone.
class Questioner {
 public:
  Questioner(const Hanabi& game, const HatWeights& weights, const Table& table,
             const Beliefs& beliefs);

  // The number below `range` that describes the hand of `seat`. Narrows `belief` by the answers.
  int encode(const State& state, Seat seat, int range, HandBelief& belief) const;
  // Narrows `belief` by the answers that `number` stands for.
  void decode(int number, Seat seat, int range, HandBelief& belief) const;

 private:
  struct Question;

  [[nodiscard]] Question next(const HandBelief& belief, Slots slots, int range) const;
  [[nodiscard]] Question first_yes(const HandBelief& belief, Slots slots, int range) const;
  [[nodiscard]] Question which_group(Cards card, int slot, int range) const;
  [[nodiscard]] int percent(Cards card, Cards among) const;

  const HatWeights& w_;
  const Table& table_;
  Cards playable_;
  // Those that nobody is known to hold.
  Copies copies_;
};

// The number that each hint stands for. A hint to a seat is told apart by its kind, and by whether
// it touches that seat's least known card.
class HintAlphabet {
 public:
  HintAlphabet(const Hanabi& game, const HatWeights& weights, const Table& table,
               const Beliefs& beliefs);

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int symbol(const Move& hint, Slots touched) const;

 private:
  struct Target {
    int first = 0;
    int symbols = 0;
    int reference = 0;
  };

  // By offset from the mover.
  std::array<Target, kMaxPlayers> targets_{};
  int size_ = 0;
};

}  // namespace kibitz::hanabi
