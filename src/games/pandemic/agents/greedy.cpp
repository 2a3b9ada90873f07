#include <algorithm>
#include <optional>
#include <vector>

#include "games/pandemic/agents/agents.hpp"
#include "games/pandemic/agents/evaluation/heuristic.hpp"
#include "games/pandemic/agents/evaluation/leaf_judge.hpp"

namespace kibitz::pandemic {
namespace {

class GreedyAgent final : public Agent<Pandemic> {
 public:
  GreedyAgent(const Pandemic& game, const Pairing& pairing)
      : game_(&game), heuristic_(game, read_weights(heuristic_weight_table(), pairing.parameters)) {
    if (pairing.make_evaluator) {
      judge_.emplace(game, *pairing.make_evaluator, pairing.parameters.flag("finish"));
    }
  }

  Action act(const Decision& decision) override {
    if (decision.view.board.choice == Choice::kWindow) return action(Verb::kWave);
    if (judge_) judge_->look_at(decision.view);
    return cheapest(decision.view.board).second;
  }

 private:
  // The best move with its cost. A move in several steps is followed to its end.
  std::pair<float, Action> cheapest(const Board& board) {
    Pandemic::Moves moves;
    game_->legal(board, moves);
    std::pair<float, Action> best{HUGE_VALF, moves[0]};
    if (board.choice == Choice::kForecast) return best;
    // The heuristic does not mind which cards of a cured colour are kept.
    if (board.choice == Choice::kKeep) moves.resize(1);
    for (const Action move : moves) {
      if (Move(move).plays_event()) continue;
      Board next = board;
      game_->act(next, move);
      best = std::min(best, {next.mid_move() ? cheapest(next).first : cost(next), move});
    }
    return best;
  }

  float cost(const Board& board) {
    return judge_ ? -judge_->log_odds(board) : heuristic_.cost(board);
  }

  const Pandemic* game_;
  Heuristic heuristic_;
  std::optional<LeafJudge> judge_;
};

}  // namespace

AgentType greedy_agent() {
  std::vector<OptionSpec> parameters = weight_specs(heuristic_weight_table());
  parameters.insert(parameters.begin(), finish_option());
  return paired_agent<GreedyAgent>(
      {"greedy", "Looks one action ahead, by default with the heuristic of PAIndemic's agent.",
       parameters});
}

}  // namespace kibitz::pandemic
