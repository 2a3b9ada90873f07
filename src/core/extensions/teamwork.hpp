#pragma once

#include <string>
#include <string_view>

#include "core/match.hpp"

namespace kibitz {

// A game's extension for agents that get to know the people they play with. `spec` is an agent's
// SPEC, and `memory` is text that only the game understands; it is empty at first.
struct Teamwork {
  // What the agent means by the move that it is about to make, as an event for all seats to see.
  // Null if it has nothing to say.
  Json (*meaning)(const Match& match, Action action, std::string_view spec);
  // What the agent in `seat` has learned by the end of `match`.
  std::string (*memory_after)(const Match& match, Seat seat, std::string_view spec);
  // The SPEC of the same agent, starting with that memory. A memory that it cannot use, such as one
  // from another release, is left out.
  std::string (*with_memory)(std::string_view spec, std::string_view memory);
};

}  // namespace kibitz
