#pragma once

#include <string>

#include "games/hanabi/agents/conventions/convention_weights.hpp"
#include "games/hanabi/agents/conventions/notes.hpp"
#include "games/hanabi/agents/policy.hpp"

namespace kibitz::hanabi {

// Play that a person can follow. The conventions say what each move means; weights choose among the
// moves that would be understood.
class Conventions {
 public:
  using Memory = Notes;
  // The notes do not depend on anyone's hidden cards.
  static constexpr bool kPublicMemory = true;

  enum class Motive : std::uint8_t {
    kSurePlay,
    kTrustedPlay,
    kAnswer,
    kGamble,
    kHint,
    kFinesse,
    kUselessDiscard,
    kChopDiscard,
    kForcedDiscard,
    kAlarm,
    kNothingBetter,
  };

  Conventions(const Hanabi& game, bool advanced, const ConventionWeights& weights)
      : game_(&game), agreed_{.advanced = advanced}, weights_(weights) {
    // Two players cannot wait for the second copy to show up in a third hand.
    if (advanced && game.seats() == 2) agreed_.early_saves |= cards_of_rank(2);
  }

  [[nodiscard]] Notes begin(const Table& table) const { return opening_notes(*game_, table); }
  void advance(State& state, Notes& notes, Action action, Seats /*viewer*/ = {}) const {
    note_move(*game_, agreed_, state, action, notes);
    game_->apply(state, action);
    settle(*game_, state.table, notes);
  }
  void weigh(const State& state, const Notes& notes, Choices<Motive>& choices) const;
  [[nodiscard]] static Cards belief(const Notes& notes, Seat seat, int slot) {
    return notes.hands[seat].belief[slot];
  }
  [[nodiscard]] static bool permits(const State& /*state*/, const Notes& /*notes*/,
                                    Action /*action*/) {
    return true;
  }
  [[nodiscard]] std::string reason(const State& state, const Notes& notes,
                                   const Choice<Motive>& choice) const;

 private:
  const Hanabi* game_;
  Agreements agreed_;
  ConventionWeights weights_;
};

}  // namespace kibitz::hanabi
