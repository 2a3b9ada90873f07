#pragma once

#include <filesystem>
#include <functional>

#include "core/training.hpp"
#include "lab/report/learning_curve.hpp"

// Running a game's trainer, with a folder that holds its weights, its curve and a checkpoint.

namespace kibitz::lab {

inline constexpr std::string_view kWeightsFile = "weights.bin";

struct TrainingJob {
  TrainingPlan plan;
  std::filesystem::path folder;
  int threads = 1;
  // Start again although the folder holds a checkpoint.
  bool fresh = false;
};

// Tells apart plans that would give different weights.
std::string plan_digest(const TrainingPlan& plan);

// Goes on from the folder's checkpoint, if it has one, until the plan is done or `interrupted`.
// `progress` gets each new point of the curve, once that is on disk. Returns the games played in
// all. Throws InputError.
std::int64_t train(const Trainer& trainer, const TrainingJob& job,
                   const std::function<void(const CurvePoint&, std::int64_t resumed_at)>& progress);

}  // namespace kibitz::lab
