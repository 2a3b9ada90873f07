#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/rng.hpp"
#include "people/design/design.hpp"

// Who plays with which agent, on which deal.

namespace kibitz::people {

// The conditions that one group of participants meets, in order.
using Arm = std::vector<int>;

// Between participants, one for each condition. Within them, the rows of a Williams square: each
// condition stands in each place, and follows each other condition, equally often.
std::vector<Arm> arms_of(const Design& design);
std::string arm_name(const Design& design, const Arm& arm);

// `assigned` counts all who were ever assigned to each arm. In blocks the draw is among the
// smallest arms, which is the same as dealing from shuffled blocks that hold each arm once.
int draw_arm(std::span<const int> assigned, bool blocks, Rng& rng);

struct GamePlan {
  int condition = 0;
  int setup = 0;
  std::optional<std::uint64_t> deal{};
};

// Game `game` of the participant who came at `place` in their arm, both from 0. Every arm meets the
// same deals and set-ups, and in time each deal with each set-up.
GamePlan plan_game(const Design& design, const Arm& arm, int place, int game);

}  // namespace kibitz::people
