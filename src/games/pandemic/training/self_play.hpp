#pragma once

#include <cstdint>
#include <vector>

#include "games/pandemic/training/example.hpp"

namespace kibitz::pandemic {

struct SelfPlayGame {
  std::vector<Example> examples;
  // The result less the luck of the cards, as far as the network can tell it.
  float skill = 0;
  // Over the ends of turns: the squared difference between the chance of a win and its target.
  float squared_error = 0;
  int turns = 0;
};

struct SelfPlayOptions {
  // While this is above 0, the network chooses only among that many of the planner's best turns: a
  // new one would never win by itself.
  int tutored = 0;
  // How far a target rests on the later turns rather than on the network's view of the next.
  float lambda = 0.5F;
};

// Plays one game and works out what to learn from it.
SelfPlayGame play_lesson(const Pandemic& game, const Network& network, std::uint64_t seed,
                         SelfPlayOptions self_play_options);

}  // namespace kibitz::pandemic
