#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/json_fwd.hpp"
#include "core/record.hpp"

// A game's extensions for advice and review. A game without them is coached by its agents' values:
// see src/coach.

namespace kibitz {

struct PlanStep {
  Seat seat = 0;
  Action action = 0;
  // A sentence. Empty for a first step that the next one describes.
  std::string text{};
};

// The moves up to the point where something hidden is shown. Letting a chance to interrupt go by
// is not among them, so a plan may have no steps.
struct TurnPlan {
  std::vector<PlanStep> steps{};
  // The expected payoff from 0 to 1.
  std::optional<double> value{};
  // Sentences that a player can check on the board.
  std::vector<std::string> facts{};
};

// Who asks for advice.
struct Asker {
  Seats seats;
  // Whether they can return to a chance to interrupt that they have just let go by.
  bool may_go_back = false;
};

// A player's own moves, tried without showing anything hidden.
struct TriedLine {
  std::string view_text;
  // The seat that decides next and its moves. There are none once cards would be turned.
  Seat seat = 0;
  std::vector<Action> legal{};
  // If it was judged: the line with the best finish, and the advice, valued on the same futures.
  std::optional<TurnPlan> own{};
  TurnPlan advised{};
  // False if the difference between the two is within the search's noise.
  bool differs = false;
};

// For a game with open hands, whose turns have several moves. `world` is imagined from the view.
struct TurnAdviser {
  // The best first. One position always gives the same plans.
  std::vector<TurnPlan> (*plans)(const Match& world, Asker asker);
  // The plan as the moves that the game asks for from here on, passed chances included.
  std::vector<Action> (*moves_of)(const Match& world, const TurnPlan& plan);
  // Writes the position reached to `view`. A line that can go no further is always judged. Throws
  // InputError for a move that is not legal.
  TriedLine (*try_line)(const Match& world, Asker asker, std::span<const Action> line, bool judge,
                        Json& view);
};

struct Mistake {
  // The number of steps made before it.
  std::size_t step = 0;
  Seat seat = 0;
  TurnPlan played{};
  // It has no steps if it would have been better to do nothing.
  TurnPlan better{};
  std::vector<TurnPlan> alternatives{};
  // In payoff. Nothing from an agent that puts no values on moves.
  std::optional<double> cost{};
  // What followed from it, and the places of the board that this names.
  std::string sequel{};
  std::vector<std::string> places{};
};

// Values are the team's payoff, or in a competitive game the first seat's.
struct TurnReview {
  // From 1.
  int turn = 0;
  // The number of steps made before it.
  std::size_t step = 0;
  std::optional<double> value{};
  // Where the play of this turn left the value. The rest of the way to the next turn's is luck.
  // Nothing if the two cannot be told apart.
  std::optional<double> after_play{};
  // At most one for each seat.
  std::vector<Mistake> mistakes{};
};

struct ReviewJob {
  const Record& record;
  // An agent's choices after so many steps, from what the seat knew. Steps must not fall.
  std::function<std::vector<Advice>(std::size_t step, Seat seat)> ask;
  // Whether the move made at this place is known to have been advised.
  std::function<bool(std::size_t step, Seat seat)> was_advised;
  // Takes each turn in order, as soon as it is judged. It may throw to end the review.
  std::function<void(TurnReview)> report;
};

// What a payoff of 1 is in the units that players think in.
struct ValueScale {
  double whole = 100;
  // Empty for percentage points of a chance.
  std::string unit{};
};

struct GameReviewer {
  // Returns a closing sentence on how much of the result was luck, and how much was play.
  std::string (*review)(const ReviewJob& job);
  ValueScale (*scale)(const Rules& rules);
};

}  // namespace kibitz
