#pragma once

#include <optional>

#include "core/match.hpp"

namespace kibitz {

// A game's extension: what the learning environments need for their options. Both functions use
// only what every seat knows.
struct LearningAids {
  // How far the team has come towards a win, from 0 to 1.
  double (*progress)(const Match& match);
  // The move that lets a decision go by, if a later one offers nearly the same choices.
  std::optional<Action> (*idle_move)(const Match& match);
};

}  // namespace kibitz
