#pragma once

#include <atomic>
#include <list>
#include <memory>
#include <optional>

#include "lab/design/plan.hpp"
#include "lab/store/game_row.hpp"

namespace kibitz::lab {

// Random moves, short of any that would end the game.
void play_opening(Match& match, int plies, Rng rng);

// Plays any games of a plan, on one thread, and keeps its players from one game to the next. A
// game depends on the plan, its cell and its deal alone.
class Worker {
 public:
  // Once `abandon` is set, a game under way ends at its next step.
  explicit Worker(const Plan& plan, const std::atomic<bool>* abandon = nullptr)
      : plan_(&plan), abandon_(abandon) {}

  // Nothing if the game was abandoned.
  std::optional<GameRow> play(std::uint32_t cell, std::uint32_t deal);

 private:
  struct KeptPlayer {
    const Entrant* entrant;
    std::unique_ptr<Player> player;
  };

  std::vector<Controller> seat_players(const PlannedCell& cell);
  [[nodiscard]] bool abandoned() const { return abandon_ != nullptr && *abandon_; }

  const Plan* plan_;
  const std::atomic<bool>* abandon_;
  // The most recently used first.
  std::list<KeptPlayer> players_;
};

}  // namespace kibitz::lab
