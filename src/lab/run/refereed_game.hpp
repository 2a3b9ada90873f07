#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "lab/store/game_row.hpp"

namespace kibitz::lab {

// The CPU time of the calling thread.
double thread_cpu_seconds();

// One game under Kibitz's own rules, with its cost and its players' logs.
class RefereedGame {
 public:
  RefereedGame(const Rules& rules, std::uint64_t chance_seed, Tape set_up,
               std::vector<Controller> seated, const std::atomic<bool>* abandon);

  [[nodiscard]] Match& match() { return *match_; }
  [[nodiscard]] const std::vector<Controller>& seated() const { return seated_; }
  // What the child processes of seated()[index] have used for this game.
  [[nodiscard]] double child_seconds(std::size_t index) const;

  // `controllers` are the seated ones, or stand for them. Nothing if the game was abandoned.
  std::optional<Result> play(std::span<const Controller> controllers, std::uint64_t agent_seed);
  // Nothing if the run has been abandoned meanwhile.
  std::optional<GameRow> finish(Result result);

 private:
  [[nodiscard]] bool abandoned() const { return abandon_ != nullptr && *abandon_; }

  std::vector<Controller> seated_;
  const std::atomic<bool>* abandon_;
  std::array<double, kMaxSeats> earlier_child_seconds_{};
  double start_ = thread_cpu_seconds();
  std::unique_ptr<Match> match_;
};

}  // namespace kibitz::lab
