#pragma once

#include <vector>

#include "games/pandemic/agents/learned/turn_planner.hpp"
#include "games/pandemic/coaching/line_judge.hpp"

namespace kibitz::pandemic {

// Finds the lines to advise: the agent `best`'s, each in its simplest form. The same view and
// seats always give the same lines, so a review can tell what was advised.
class PlanSearch {
 public:
  explicit PlanSearch(const Pandemic& game);
  PlanSearch(const PlanSearch&) = delete;
  PlanSearch& operator=(const PlanSearch&) = delete;
  ~PlanSearch() = default;

  // The best first, from a view without windows. Only `holders` play events.
  std::vector<ValuedLine> lines(const View& view, Seats holders);
  // The same, but the player in turn makes the first move. For a view before an action.
  std::vector<ValuedLine> lines_after_own_move(const View& view, Seats holders);
  // The network's chance for the best end of the turn's actions. It is some ten times quicker.
  double quick_chance(const View& view);
  LineJudge& judge() { return judge_; }

 private:
  std::vector<ValuedLine> action_lines(const View& view, Seats holders, Rng& rng);
  std::vector<ValuedLine> card_lines(const View& view, Seats holders, Rng& rng);
  Line decisions(View view, Seats holders, Rng& rng);
  [[nodiscard]] Line shortest_win(const Board& board, Seats holders, Line known) const;
  std::vector<Candidate> ends_of_turn(const View& view, Seats holders);

  const Pandemic& game_;
  TurnPlannerOptions options_;
  TurnPlanner planner_;
  ValueSearch search_;
  AfterDraw after_draw_;
  LineJudge judge_;
};

}  // namespace kibitz::pandemic
