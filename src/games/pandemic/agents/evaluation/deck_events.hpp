#pragma once

#include <optional>

#include "games/pandemic/agents/evaluation/planner_weights.hpp"
#include "games/pandemic/pandemic.hpp"

// The events that change the odds rather than the board: One Quiet Night, Forecast and Resilient
// Population. Each is judged by scoring the board under the odds that it would leave.

namespace kibitz::pandemic {

// Those worth weighing now. Each is best played as late as it can be, when the most is known.
Events timely_events(const Board& board);

// The event that the decider should play now, if one gains more than it is worth in hand.
std::optional<Event> deck_event_to_play(const Pandemic& game, const PlannerWeights& weights,
                                        const View& view, Rng& rng);

// The next step of a Forecast or Resilient Population that has begun.
Action deck_event_step(const Pandemic& game, const PlannerWeights& weights, const View& view);

}  // namespace kibitz::pandemic
