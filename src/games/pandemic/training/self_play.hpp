#pragma once

#include <cstdint>
#include <vector>

#include "games/pandemic/training/example.hpp"

namespace kibitz::pandemic {

struct SelfPlayGame {
  struct Totals {
    // The result less the luck of the cards, as far as the network can tell it.
    float corrected_result = 0;
    // Over the ends of turns: the squared difference between the chance of a win and its target.
    float squared_error = 0;
    int turns = 0;
  };

  std::vector<Example> examples;
  std::vector<Siblings> siblings;
  Totals totals;
};

struct SelfPlayOptions {
  // While this is above 0, the network chooses only among that many of the planner's best turns: a
  // new one would never win by itself.
  int planner_choices = 0;
  // How far a target rests on the later turns rather than on the network's view of the next.
  float lambda = 0.5F;
  // The share of the undecided turns whose best ends are played on from, and kept as Siblings.
  double siblings = 0;
};

// Plays one game and works out what to learn from it.
SelfPlayGame play_and_label(const Pandemic& game, const Network& network, std::uint64_t seed,
                            SelfPlayOptions self_play_options);

}  // namespace kibitz::pandemic
