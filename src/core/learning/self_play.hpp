#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/learning/training.hpp"

namespace kibitz {

// Shares from 0 to 1.
struct SelfPlayMix {
  // Of the games: those on a generated map or with varied numbers, in place of the plan's rules.
  double generated = 0;
  // Of the turns: those in which the best few choices are played on, to learn how they differ.
  double siblings = 0;

  bool operator==(const SelfPlayMix&) const = default;
};

// Has the games of a round played elsewhere, in runs of any length, by SelfPlay::play. Returns what
// the runs gave, in order.
using SelfPlayFarm = std::function<std::vector<std::string>(const std::string& round, int games)>;

// A game's extension: what its Trainer offers beyond a TrainingPlan.
struct SelfPlay {
  // The bytes of the weights that its agents come with.
  std::string (*built_in_weights)();
  // As Trainer::start. With a farm or an empty one, the weights are the same.
  std::unique_ptr<Training> (*start)(const TrainingPlan& plan, SelfPlayMix mix, SelfPlayFarm farm);
  // Games `first` to `end` - 1 of a round, under the rules of the plan that the round comes from.
  std::string (*play)(const std::vector<std::shared_ptr<const Rules>>& rules,
                      std::string_view round, int first, int end);
};

}  // namespace kibitz
