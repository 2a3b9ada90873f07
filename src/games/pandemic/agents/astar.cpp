#include <optional>
#include <queue>
#include <unordered_set>

#include "games/pandemic/agents/agents.hpp"
#include "games/pandemic/agents/evaluation/heuristic.hpp"
#include "games/pandemic/agents/evaluation/leaf_judge.hpp"
#include "games/pandemic/agents/tactics/script.hpp"
#include "games/pandemic/agents/tactics/sets.hpp"
#include "games/pandemic/agents/turns/plan.hpp"

// The goal planner of Sauma-Chacón and Eger: best-first search through the coming turns, as if no
// card were drawn, towards the next cure if one is at hand and else towards the turn after next.

namespace kibitz::pandemic {
namespace {

// From `tune`; docs/pandemic-agents.md gives the command, and the original's values.
constexpr HeuristicWeights kFittedWeights = {.cube_distance = 2.03F,
                                             .station_distance = 0.539F,
                                             .missing_card = 2.41F,
                                             .discarded_share = 5.42F,
                                             .cube = 2.21F,
                                             .map_distance = 1.13F,
                                             .uncured = 48.3F};

struct AstarSettings {
  HeuristicWeights weights;
  int expansions;
  int futures;
  float action_cost;
  float outbreak_cost;
  float eval_weight;
};

// A set is whole, or lacks one card that a partner can hand over where they stand.
bool cure_at_hand(const Pandemic& game, const Board& board) {
  for (const Color color : game.map().colors() - board.cured) {
    if (cards_lacking(game, board, board.current, color) <= 0) return true;
    for (const Seat other : game.all_seats().without(board.current)) {
      const City place = board.pawns[other];
      if (game.map().distance(place, board.pawns[board.current]) > game.variant().actions) continue;
      for (const auto& [from, to] : {std::pair(other, board.current), {board.current, other}}) {
        const Cities cards = board.hands[from] & game.map().cities_of(color);
        const bool offered =
            board.has(from, Power::kGivesAnyCard) ? cards.any() : cards.contains(place);
        if (offered && cards_lacking(game, board, to, color) == 1) return true;
      }
    }
  }
  return false;
}

class GoalSearch {
 public:
  // `judge` is null for the search's own heuristic, and otherwise looks at `view`.
  GoalSearch(const Pandemic& game, const AstarSettings& settings, LeafJudge* judge,
             const View& view, Rng& rng)
      : game_(game),
        judge_(judge),
        settings_(settings),
        view_(view),
        heuristic_(game, settings.weights),
        for_cure_(cure_at_hand(game, view.board)),
        seed_(rng.next()) {}

  // The moves of the present turn on the way to the best goal, or else to the best board seen.
  std::vector<PlannedMove> run() {
    expand({view_.board, 0, {}, 0});
    Open best = open_.top();
    for (int work = 1; work < settings_.expansions && !open_.empty(); ++work) {
      Open next = open_.top();
      open_.pop();
      if (next.at_goal) return line_to(next);
      const Node node = node_of(next);
      if (is_goal(node.board)) {
        // A goal goes back in the queue with the cost of the cards that were skipped.
        next.priority += cost_of_cards(node.board);
        next.at_goal = true;
        open_.push(next);
      } else {
        expand(node);
      }
      if (next.at_goal != best.at_goal ? next.at_goal : next.priority < best.priority) best = next;
    }
    return line_to(best);
  }

 private:
  struct Node {
    Board board;
    std::uint32_t parent;
    PlannedMove move;
    int actions;
  };
  struct Open {
    float priority;
    std::uint32_t parent;
    PlannedMove move;
    bool at_goal = false;

    // The queue gives its largest first.
    bool operator<(const Open& other) const {
      return std::tie(priority, parent, move.action) >
             std::tie(other.priority, other.parent, other.move.action);
    }
  };

  [[nodiscard]] bool is_goal(const Board& board) const {
    if (board.over()) return true;
    return for_cure_ ? board.cured != view_.board.cured : board.turn >= view_.board.turn + 2;
  }

  [[nodiscard]] Node node_of(const Open& open) const {
    const Node& parent = closed_[open.parent];
    Node node{parent.board, open.parent, open.move, parent.actions};
    Board& board = node.board;
    game_.act(board, open.move.action);
    node.actions += parent.board.actions_left - board.actions_left;
    if (!game_.find_decision(board, {})) {
      game_.begin_next_turn(board);
      game_.find_decision(board, {});
    }
    return node;
  }

  void expand(const Node& node) {
    const auto index = static_cast<std::uint32_t>(closed_.size());
    closed_.push_back(node);
    Pandemic::Moves moves;
    game_.legal(node.board, moves);
    for (const Action move : moves) {
      // Passing would be the quickest way to the turn after next.
      if (Move(move).plays_event() || Move(move).verb == Verb::kPass) continue;
      Open open{0, index, {node.board.decider, move}};
      const Node child = node_of(open);
      if (!seen_.insert(position_key(child.board)).second) continue;
      open.priority = settings_.action_cost * child.actions + cost(child.board);
      open_.push(open);
    }
  }

  float cost(Board board) {
    if (judge_ == nullptr) return heuristic_.cost(board);
    // No card is drawn on the way, so the evaluator takes it all for one long turn.
    board.turn = view_.board.turn;
    board.current = view_.board.current;
    board.stage = view_.board.stage;
    return -settings_.eval_weight * judge_->log_odds(board);
  }

  // The mean harm of one draw and infection step, over the same futures for every goal.
  float cost_of_cards(const Board& goal) const {
    if (goal.over()) return 0;
    Rng rng(seed_);
    float total = 0;
    for (int future = 0; future < settings_.futures; ++future) {
      State state = game_.sample(view_, rng);
      state.board = goal;
      state.board.actions_left = 0;
      Chance chance(rng.next());
      game_.apply(state, action(Verb::kWave), chance);
      while (!state.board.over() && state.board.turn == goal.turn) {
        game_.apply(state, Script().act(game_, state, state.board.decider, rng), chance);
      }
      total += settings_.outbreak_cost * (state.board.outbreaks - goal.outbreaks) +
               settings_.weights.cube * (state.board.cubes() - goal.cubes());
    }
    return total / settings_.futures;
  }

  [[nodiscard]] std::vector<PlannedMove> line_to(const Open& open) const {
    std::vector<PlannedMove> line;
    PlannedMove move = open.move;
    for (std::uint32_t index = open.parent;; index = closed_[index].parent) {
      if (closed_[index].board.turn == view_.board.turn) line.insert(line.begin(), move);
      if (index == 0) return line;
      move = closed_[index].move;
    }
  }

  const Pandemic& game_;
  LeafJudge* judge_;
  const AstarSettings& settings_;
  const View& view_;
  Heuristic heuristic_;
  bool for_cure_;
  std::uint64_t seed_;
  std::vector<Node> closed_;
  std::priority_queue<Open> open_;
  std::unordered_set<std::uint64_t> seen_;
};

class AstarAgent final : public Agent<Pandemic> {
 public:
  AstarAgent(const Pandemic& game, const Pairing& pairing)
      : game_(game),
        settings_{read_weights(heuristic_weight_table(), pairing.parameters),
                  pairing.parameters.integer("expansions"),
                  pairing.parameters.integer("futures"),
                  static_cast<float>(pairing.parameters.real("action_cost")),
                  static_cast<float>(pairing.parameters.real("outbreak_cost")),
                  static_cast<float>(pairing.parameters.real("eval_weight"))} {
    if (pairing.make_evaluator) judge_.emplace(game, *pairing.make_evaluator, false);
  }

  Action act(const Decision& decision) override {
    const Board& board = decision.view.board;
    if (board.choice == Choice::kWindow) return action(Verb::kWave);
    if (board.choice == Choice::kForecast || board.choice == Choice::kRemove)
      return decision.legal.front();
    if (const std::optional<Action> move = plan_.next(board)) return *move;
    if (judge_) {
      if (const std::optional<Action> discard = judge_->best_discard(decision.view))
        return *discard;
      judge_->look_at(decision.view);
    }
    const std::vector<PlannedMove> line =
        GoalSearch(game_, settings_, judge_ ? &*judge_ : nullptr, decision.view, decision.rng)
            .run();
    plan_ = Plan(game_, board, line);
    return line.front().action;
  }

 private:
  const Pandemic& game_;
  AstarSettings settings_;
  std::optional<LeafJudge> judge_;
  Plan plan_;
};

}  // namespace

AgentType astar_agent() {
  std::vector<OptionSpec> parameters = {
      OptionSpec::integer("expansions", 150, {1, 1'000'000}, "Boards expanded for each plan"),
      OptionSpec::integer("futures", 20, {1, 10'000}, "Sampled draws that score a goal"),
      OptionSpec::real("action_cost", 1.83, {0.001, 100}, "An action spent").tuned(),
      OptionSpec::real("outbreak_cost", 11.1, {0.001, 1000}, "An outbreak in a sampled draw")
          .tuned(),
      OptionSpec::real("eval_weight", 30, {0.001, 1e4}, "With eval, a unit of its log-odds")
          .tuned()};
  std::ranges::move(weight_specs(heuristic_weight_table(), kFittedWeights),
                    std::back_inserter(parameters));
  return paired_agent<AstarAgent>(
      {"astar", "Searches towards a goal over the next turns, after PAIndemic's planning agent.",
       parameters});
}

}  // namespace kibitz::pandemic
