#pragma once

#include <cstddef>
#include <functional>

#include "games/breakthrough/agents/network.hpp"

namespace kibitz::breakthrough {

struct TrainingPlan {
  // Each round plays its games with the latest network, and then fits the next one.
  int rounds = 150;
  int games_per_round = 500;
  // For each move of the last round. Earlier rounds think less, since they know less.
  int nodes = 800;
  int seed = 1;
};

struct TrainingRound {
  int number = 0;
  std::size_t examples = 0;
  // The root mean square error of the chance of a win, on this round's games before their fit.
  double error = 0;
  // The one that played them.
  const Network* network = nullptr;
};

// Learns a network from nothing. The result depends on the plan alone.
Network train_network(const TrainingPlan& plan,
                      const std::function<void(const TrainingRound&)>& after_round);

}  // namespace kibitz::breakthrough
