#pragma once

#include <string>

#include "games/hanabi/agents/hat/hat_code.hpp"
#include "games/hanabi/agents/policy.hpp"

namespace kibitz::hanabi {

// The code needs several receivers, and hands that allow a choice of hints.
inline bool suits_hat(const Variant& variant) {
  return variant.players > 2 && variant.hand_size > 2;
}

// The information strategy: each hint tells every other seat something. So does the choice among
// useless cards, and a discard with a token in hand says that nobody is missing a play.
class Hat {
 public:
  using Memory = Beliefs;
  // Taking a move in needs the hands that it was about.
  static constexpr bool kPublicMemory = false;

  enum class Motive : std::uint8_t {
    kSurePlay,
    kGamble,
    kHint,
    kUselessDiscard,
    kRiskyDiscard,
    kNothingBetter
  };

  Hat(const Hanabi& game, const HatWeights& weights) : game_(&game), weights_(weights) {}

  [[nodiscard]] Beliefs begin(const Table& table) const;
  void advance(State& state, Beliefs& beliefs, Action action, Seats viewer = {}) const;
  void weigh(const State& state, const Beliefs& beliefs, Choices<Motive>& choices) const;
  [[nodiscard]] static Cards belief(const Beliefs& beliefs, Seat seat, int slot) {
    return beliefs[seat][slot];
  }
  [[nodiscard]] bool permits(const State& state, const Beliefs& beliefs, Action action) const;
  [[nodiscard]] static std::string reason(const State& state, const Beliefs& beliefs,
                                          const Choice<Motive>& choice);

 private:
  class Turn;

  // The sum that describes the partners' hands, and what they would learn from it.
  int describe(const State& state, Beliefs& beliefs, int range) const;
  void take_in(const State& state, Beliefs& beliefs, int symbol, int range, Seats viewer) const;
  [[nodiscard]] bool play_is_missed(const State& state, const Beliefs& beliefs, Seat seat) const;
  void count_cards(const Table& table, Beliefs& beliefs) const;

  const Hanabi* game_;
  HatWeights weights_;
};

}  // namespace kibitz::hanabi
