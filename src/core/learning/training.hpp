#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/match.hpp"

// How a game offers its network to `train`.

namespace kibitz {

struct TrainingPlan {
  // The games take turns among these.
  std::vector<std::shared_ptr<const Rules>> rules;
  std::int64_t games = 0;
  std::uint64_t seed = 1;
  // The bytes of a weights file to go on from; empty to start from nothing.
  std::string start{};
};

// What one round of self-play showed, before the network learned from it.
struct TrainingRound {
  std::int64_t games = 0;
  // The mean payoff, in a cooperative game.
  std::optional<double> payoff{};
  // The root mean square difference between the network's values and their targets.
  double error = 0;
};

// One run. Its result depends on the plan and on where it was resumed, not on the threads.
class Training {
 public:
  virtual ~Training() = default;

  [[nodiscard]] virtual std::int64_t games_played() const = 0;
  virtual TrainingRound play_round(int threads) = 0;
  [[nodiscard]] virtual std::string weights() const = 0;
  [[nodiscard]] virtual std::string checkpoint() const = 0;
  // Throws InputError.
  virtual void resume(std::string_view checkpoint) = 0;
};

struct Trainer {
  // The agent that plays with the result, given as its parameter `weights`.
  std::string agent;
  std::int64_t usual_games = 0;
  // For the options that the user does not set. A comma list takes turns.
  Settings usual_settings{};
  // Throws InputError.
  std::function<std::unique_ptr<Training>(const TrainingPlan&)> start;
};

}  // namespace kibitz
