#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "lab/design/plan.hpp"
#include "lab/store/game_row.hpp"

namespace kibitz::lab {

// Plays the games of one kind of plan, on one thread. The plan must outlive it.
class GameRunner {
 public:
  virtual ~GameRunner() = default;
  // Nothing if the game was abandoned. The row's cell, deal and reads are left to the caller.
  virtual std::optional<GameRow> play(const PlannedCell& cell, std::uint32_t deal) = 0;
};

// Once `abandon` is set, a game under way ends at its next step. It may be null.
std::unique_ptr<GameRunner> make_study_runner(const Plan& plan, const std::atomic<bool>* abandon);
std::unique_ptr<GameRunner> make_tournament_runner(const Plan& plan,
                                                   const std::atomic<bool>* abandon);
// For a tournament under an outside master.
std::unique_ptr<GameRunner> make_relay_runner(const Plan& plan);

// Random moves, short of any that would end the game.
void play_opening(Match& match, int plies, Rng rng);

}  // namespace kibitz::lab
