#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "games/towers/towers.hpp"

// Steps 2 to 5 of a turn as Bot Arena's program plays them, which is not as it describes them.
// Its logs hold moves only, so they give the right game under no other rules.

namespace kibitz::towers {

struct Hit {
  // The victim, by its place in its army before the turn.
  Seat side;
  std::size_t victim;
  Unit attacker;
  Cell from;
};

// The armies are those of `state`, or copies of them. Gives, for each side, whether it got through.
std::array<bool, 2> arena_combat(const Towers& game, const State& state, Army& left, Army& right,
                                 std::vector<Hit>* hits = nullptr);

}  // namespace kibitz::towers
