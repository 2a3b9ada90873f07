#pragma once

#include <memory>
#include <vector>

#include "games/pandemic/agents/learned/lookahead.hpp"
#include "games/pandemic/agents/turns/plan.hpp"

namespace kibitz::pandemic {

struct TurnPlannerOptions {
  std::shared_ptr<const Network> network;
  SearchOptions search_options;
  LookaheadOptions lookahead{};
  // False to treat the infection deck as one shuffled pile.
  bool knows_piles = true;
  // Owns what `search_options` points to.
  std::shared_ptr<const EvaluatorMaker> make_evaluator{};
};

// What `value`, `lookahead` and `oracle` share: plans each turn with the network, and follows the
// plan one decision at a time. `decks` is the true state for a ceiling, and otherwise null.
class TurnPlanner {
 public:
  TurnPlanner(const Pandemic& game, const TurnPlannerOptions& planner_options);

  void take_seats(Seats seats) { own_ = seats; }
  Action act(const View& view, const State* decks, Rng& rng);
  // Each legal move, with the best turn that starts with it.
  std::vector<Advice> advise(const View& view, const State* decks, Rng& rng);
  // The tested ends of the turn's actions, the best first. Only `seats` play events.
  std::vector<Candidate> plan_turn(const View& view, Seats seats, const State* decks, Rng& rng);

 private:
  [[nodiscard]] View as_known(View view) const;
  std::vector<Candidate> solve_endgame(const View& view, Seats seats);
  std::vector<Advice> advise_after_draw(const View& view, Rng& rng);
  void add_other_moves(const View& view, std::vector<Advice>& advice);

  const Pandemic& game_;
  const TurnPlannerOptions& planner_options_;
  ValueSearch search_;
  AfterDraw after_draw_;
  Lookahead lookahead_;
  Seats own_;
  Plan plan_;
  // The chance of a win that goes with the plan.
  double chance_ = 0;
};

}  // namespace kibitz::pandemic
