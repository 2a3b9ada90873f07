#pragma once

#include <span>
#include <string>

#include "core/match.hpp"

namespace kibitz {

// A game's extension: how an agent tells a person what it is about to do. Only a game with open
// hands can have one. `world` is one that the agent has imagined from its view.
struct Voice {
  // Lets the other seats' chances to interrupt go by. True if `seat` then goes on with its turn.
  bool (*carry_turn_on)(Match& world, Seat seat);
  // A sentence on `line`, the next moves of the seat to act, or "" if they deserve none. If that
  // seat is the person's, the sentence suggests them.
  std::string (*intention)(const Match& world, std::span<const Action> line, Seat person);
};

}  // namespace kibitz
