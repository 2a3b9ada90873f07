#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/extensions/coaching.hpp"

// Reviewing a game turn by turn, for the site and for `advise`.

namespace kibitz {

struct ReviewOptions {
  // Asked where the game's own reviewer needs an opinion, and about every move if there is none.
  Entrant agent;
  // Judge by the agent's values even if the game has a reviewer of its own.
  bool by_agent = false;
  std::uint64_t seed = 1;
  // See ReviewJob. It may be empty.
  std::function<bool(std::size_t step, Seat seat)> was_advised{};
};

// The agent named `reviewer`, or else `fallback`.
std::string reviewer_name(const GameType& game, const std::string& fallback);

ValueScale scale_of(const Rules& rules);

// Passes each turn to `report` as soon as it is judged, and returns the closing sentence.
std::string review_game(const Record& record, const ReviewOptions& options,
                        const std::function<void(TurnReview)>& report);

// The review of a game that has no reviewer of its own. `agent` is the name of whom the job asks.
std::string review_by_values(const ReviewJob& job, const std::string& agent);

}  // namespace kibitz
