#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "lab/run/game_runner.hpp"
#include "process/read_follower.hpp"

namespace kibitz::lab {

// Plays any games of a plan, on one thread, and notes what their programs read. A game depends on
// the plan, its cell and its deal alone.
class Worker {
 public:
  // Once `abandon` is set, a game under way ends at its next step.
  explicit Worker(const Plan& plan, const std::atomic<bool>* abandon = nullptr);

  // Nothing if the game was abandoned.
  std::optional<GameRow> play(std::uint32_t cell, std::uint32_t deal);
  // The next row carries all reads again, in case earlier rows never reach the store.
  void repeat_reads();

 private:
  ReadSinks sinks_for(const PlannedCell& cell, const Program& program);

  const Plan* plan_;
  // By PlayerRead::reader.
  std::map<std::string, std::shared_ptr<FileReads>> reads_;
  std::unique_ptr<GameRunner> runner_;
};

}  // namespace kibitz::lab
