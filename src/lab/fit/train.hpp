#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/learning/self_play.hpp"

// Running a game's trainer, with a folder that holds its weights, its curve and a checkpoint.

namespace kibitz::lab {

inline constexpr std::string_view kWeightsFile = "weights.bin";

// Self-play since the point before.
struct CurvePoint {
  // Stands for the payoff of a competitive game, which says nothing in self-play.
  static constexpr double kNoPayoff = -1;

  // Both since the start of the training.
  std::int64_t games = 0;
  double cpu_seconds = 0;
  double payoff = 0;
  double error = 0;

  [[nodiscard]] bool has_payoff() const { return payoff != kNoPayoff; }
};

struct TrainingJob {
  TrainingPlan plan;
  std::filesystem::path folder;
  int threads = 1;
  // Start again although the folder holds a checkpoint.
  bool fresh = false;
  // Draws curve.svg. Empty for no chart.
  std::function<std::string(std::span<const CurvePoint>)> draw_curve{};
  // What the trainer was given beside the plan.
  SelfPlayMix mix{};
};

// The first tells apart runs that would give different weights. The others are what earlier
// releases, whose games had fewer options, called the same run.
std::vector<std::string> run_digests(const TrainingPlan& plan, SelfPlayMix mix);

// Goes on from the folder's checkpoint, if it has one, until the plan is done or `interrupted`.
// `progress` gets each new point of the curve, once that is on disk. Returns the games played in
// all. Throws InputError.
std::int64_t train(const Trainer& trainer, const TrainingJob& job,
                   const std::function<void(const CurvePoint&, std::int64_t resumed_at)>& progress);

}  // namespace kibitz::lab
