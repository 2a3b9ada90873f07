#pragma once

#include <string>

#include "games/hanabi/agents/partner/inference.hpp"

// What `partner` says about its moves.

namespace kibitz::hanabi {

struct HintMeaning {
  enum class Kind : std::uint8_t { kNothing, kPlay, kPlayLater, kKeep, kStop, kUseless };

  Kind kind = Kind::kNothing;
  // The receiver's cards that it is about.
  Slots slots{};
  // Addressed to the receiver. It names a card only if the meaning and the hints leave no other.
  std::string text;
};

// What the mover means by a hint: the first thing that is true of the cards and that the receiver,
// by its likelier habits, would take it to say.
HintMeaning hint_meaning(const Hanabi& game, const Inference& inference, Action action);

// One line on any legal move, for someone who sees what the mover sees.
std::string move_reason(const Hanabi& game, const Inference& inference, Action action);

}  // namespace kibitz::hanabi
