#include "core/agent.hpp"
#include "games/pandemic/agents/agents.hpp"
#include "games/pandemic/agents/deck_events.hpp"
#include "games/pandemic/agents/plan.hpp"

namespace kibitz::pandemic {
namespace {

struct PlannerSettings {
  PlannerWeights weights;
  TurnLimits limits;
};

class PlannerAgent final : public Agent<Pandemic> {
 public:
  PlannerAgent(const Pandemic& game, const PlannerSettings& settings)
      : game_(game), weights_(settings.weights), search_(game, settings.limits) {}

  void begin(const View& /*view*/, Seats seats) override { own_ = seats; }

  Action act(const Decision& decision) override {
    const Board& board = decision.view.board;
    if (board.choice == Choice::kForecast || board.choice == Choice::kRemove) {
      return deck_event_step(game_, weights_, decision.view);
    }
    if (!board.mid_move()) {
      if (const auto event = deck_event_to_play(game_, weights_, decision.view, decision.rng)) {
        return action(Verb::kPlay, *event);
      }
    }
    if (board.choice == Choice::kWindow && !worth_planning(board)) return action(Verb::kWave);
    std::optional<Action> move = plan_.next(board);
    if (!move) {
      Evaluation evaluation(game_, weights_, decision.view);
      const std::vector<TurnSearch::Node>& ends = search_.run(board, own_, evaluation);
      plan_ = Plan(game_, board, search_.line(*std::min_element(ends.begin(), ends.end())));
      move = plan_.next(board);
    }
    return rather_played(board, move.value());
  }

 private:
  // During its own actions, and once more when the cards have been drawn.
  [[nodiscard]] bool worth_planning(const Board& board) const {
    if (board.stage <= Stage::kDraw) return own_.contains(board.current);
    return board.stage == Stage::kInfect && board.infections_left == 0;
  }

  // An event that must leave the hand does more good played than discarded.
  [[nodiscard]] Action rather_played(const Board& board, Action chosen) const {
    const Move move(chosen);
    const auto event = move.as<Event>();
    const bool playable = move.verb == Verb::kDiscardEvent && event != Event::kAirlift &&
                          game_.playable_events(board, board.decider).contains(event);
    return playable ? action(Verb::kPlay, event) : chosen;
  }

  const Pandemic& game_;
  const PlannerWeights& weights_;
  TurnSearch search_;
  Seats own_;
  Plan plan_;
};

}  // namespace

AgentType planner_agent() {
  const TurnLimits usual;
  std::vector<OptionSpec> parameters = {
      OptionSpec::integer("width", usual.width, {1, 100'000},
                          "Positions carried on after each action"),
      OptionSpec::integer("shortest_flight", usual.shortest_flight, {1, kMaxCities},
                          "A card flight must replace at least this many steps")};
  std::ranges::move(weight_specs(planner_weight_table()), std::back_inserter(parameters));
  return agent_type<PlannerAgent>(
      {"planner", "Scores the distinct results of a whole turn with a tuned evaluation.",
       parameters},
      [](const Pandemic& /*game*/, const Options& given) {
        return PlannerSettings{read_weights(planner_weight_table(), given),
                               {given.integer("width"), given.integer("shortest_flight")}};
      });
}

}  // namespace kibitz::pandemic
