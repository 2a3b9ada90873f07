#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "games/pandemic/agents/agents.hpp"
#include "games/pandemic/agents/evaluation/deck_events.hpp"
#include "games/pandemic/agents/evaluation/evaluators.hpp"
#include "games/pandemic/agents/evaluation/pairing.hpp"
#include "games/pandemic/agents/turns/plan.hpp"
#include "games/pandemic/agents/turns/turn_search.hpp"

namespace kibitz::pandemic {
namespace {

struct PlannerSettings {
  PlannerWeights weights;
  TurnLimits limits;
  std::shared_ptr<const EvaluatorMaker> make_evaluator;
};

class PlannerAgent final : public Agent<Pandemic> {
 public:
  PlannerAgent(const Pandemic& game, const PlannerSettings& settings)
      : game_(game),
        weights_(settings.weights),
        evaluator_(settings.make_evaluator ? (*settings.make_evaluator)()
                                           : formula_evaluator(game, weights_)),
        search_(game, settings.limits) {}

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
    if (!move) move = plan_turn(decision.view, own_);
    if (move) return rather_played(board, *move);
    // The plan starts with another seat's event, but that seat's window has gone by.
    return rather_played(board, plan_turn(decision.view, Seats::of(board.decider)).value());
  }

  // The best whole turn for each first move. The evaluation gives points, not a chance of winning.
  std::vector<Advice> advise(const Decision& decision) override {
    constexpr std::size_t kAlternatives = 5;
    const Board& board = decision.view.board;
    plan_ = {};
    const Action chosen = act(decision);
    std::vector<Advice> advice;
    if (board.choice == Choice::kAction || board.choice == Choice::kDiscard) {
      std::vector<TurnSearch::Node>& ends =
          search_.run(decision.view, Seats::of(board.decider), evaluator_.get());
      std::sort(ends.begin(), ends.end());
      for (const TurnSearch::Node end : ends) {
        Advice turn = in_words(game_, board, search_.line(end));
        const auto same_start = [&](const Advice& other) { return other.line[0] == turn.line[0]; };
        if (std::ranges::none_of(advice, same_start)) advice.push_back(std::move(turn));
        if (advice.size() > kAlternatives) break;
      }
    }
    if (advice.empty() || advice[0].line[0] != chosen) {
      std::erase_if(advice, [&](const Advice& other) { return other.line[0] == chosen; });
      advice.insert(advice.begin(), in_words(game_, board, {{board.decider, chosen}}));
    }
    return advice;
  }

 private:
  // `seats` may play their events.
  std::optional<Action> plan_turn(const View& view, Seats seats) {
    const std::vector<TurnSearch::Node>& ends = search_.run(view, seats, evaluator_.get());
    plan_ = Plan(game_, view.board, search_.line(*std::min_element(ends.begin(), ends.end())));
    return plan_.next(view.board);
  }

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
  std::unique_ptr<Evaluator> evaluator_;
  TurnSearch search_;
  Seats own_;
  Plan plan_;
};

}  // namespace

Benchmark planner_benchmark() {
  return {"planner_results", "Distinct ends of a first turn, found and scored",
          [](const Rules& rules, Rng& rng) {
            const auto& game = game_of<Pandemic>(rules);
            Chance chance(rng.next());
            const View view = Pandemic::view(game.start(chance));
            const std::unique_ptr<Evaluator> formula = formula_evaluator(game, {});
            return TurnSearch(game, {}).run(view, game.all_seats(), formula.get()).size();
          }};
}

AgentType planner_agent() {
  const TurnLimits usual;
  std::vector<OptionSpec> parameters = {
      OptionSpec::integer("width", usual.width, {1, 100'000},
                          "Positions carried on after each action"),
      OptionSpec::integer("shortest_flight", usual.shortest_flight, {1, kMaxCities},
                          "A card flight must replace at least this many steps")};
  std::ranges::move(weight_specs(planner_weight_table()), std::back_inserter(parameters));
  return paired_agent<PlannerAgent>(
      {"planner", "Scores the distinct results of a whole turn, by default with a tuned formula.",
       parameters},
      [](const Pandemic& /*game*/, const Pairing& pairing) {
        const Options& given = pairing.parameters;
        return PlannerSettings{read_weights(planner_weight_table(), given),
                               {given.integer("width"), given.integer("shortest_flight")},
                               pairing.make_evaluator};
      });
}

}  // namespace kibitz::pandemic
