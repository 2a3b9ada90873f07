#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/seed.hpp"
#include "lab/fit/tune_space.hpp"
#include "stats/statistics.hpp"

// Fitting an agent's parameters by evolution strategies (Salimans and others, arXiv 1703.03864).

namespace kibitz::lab {

struct TunePlan {
  // Deals take turns among these.
  std::vector<std::shared_ptr<const Rules>> rules;
  std::string agent;
  // For a competitive game. Deals take turns among the opponents, and among the seats.
  std::vector<std::string> against{};
  std::int64_t games = 20'000;
  Seed seed{};
  int threads = 1;
  // How far a trial strays along each axis: 0.3 multiplies or divides a weight by 1.35.
  double spread = 0.3;
  // A game is worth its payoff plus this much of its score.
  double score_weight = 0;
};

struct TuneProgress {
  std::int64_t games = 0;
  std::int64_t planned = 0;
  // The mean payoff of the latest round's trials, which play a little worse than their centre.
  double payoff = 0;
};

// The best estimate so far if the run is interrupted. The threads do not affect the result.
std::vector<double> tune(const TunePlan& plan, const TuneSpace& space,
                         const std::function<void(const TuneProgress&)>& report);

// Mean payoffs and scores on deals that the tuning did not see.
struct TuneCheck {
  std::int64_t deals = 0;
  double start = 0;
  double fitted = 0;
  double start_score = 0;
  double fitted_score = 0;
  // Fitted less start, deal by deal.
  Estimate gain{};
};

// Covers no deals if it is interrupted.
TuneCheck check_tuning(const TunePlan& plan, const std::string& fitted, std::int64_t deals);

}  // namespace kibitz::lab
