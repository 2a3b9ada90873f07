#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "lab/design/plan.hpp"
#include "lab/store/game_row.hpp"

// Playing many games on several threads.

namespace kibitz::lab {

// For each cell of a plan, deals in rising order.
using DealLists = std::vector<std::vector<std::uint32_t>>;

struct Progress {
  std::uint64_t done = 0;
  std::uint64_t total = 0;
  std::optional<double> seconds_left{};
};

struct RunControl {
  int threads = 1;
  // Both are called on the caller's thread, several times a second.
  std::function<bool()> should_stop{};
  std::function<void(const Progress&)> on_progress{};
};

// Takes finished games, in no fixed order. False ends the run.
using RowSink = std::function<bool(std::span<const GameRow>)>;

// Calls `sink` on the caller's thread, several times a second. The cells advance together, so a
// run that is cut short still compares them. If a game throws, the finished ones are handed over
// first. Returns the progress at the end.
Progress run_games(const Plan& plan, const DealLists& deals, const RunControl& control,
                   const RowSink& sink);

}  // namespace kibitz::lab
