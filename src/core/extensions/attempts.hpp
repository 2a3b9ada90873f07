#pragma once

#include <optional>
#include <string>

#include "core/match.hpp"

namespace kibitz {

// A game's extension for moves that hidden information can make fail, such as the play of a card
// that its holder cannot see. `agreement` counts them.
struct Attempts {
  // In the plural: "plays".
  std::string name;
  // Whether the move would succeed in the true state. Nothing if it is no such move.
  std::optional<bool> (*succeeds)(const Match& match, Action action);
};

}  // namespace kibitz
