#include "core/agent.hpp"
#include "games/pandemic/agents/agents.hpp"
#include "games/pandemic/agents/evaluation/heuristic.hpp"

namespace kibitz::pandemic {
namespace {

class GreedyAgent final : public Agent<Pandemic> {
 public:
  GreedyAgent(const Pandemic& game, const HeuristicWeights& weights)
      : game_(&game), heuristic_(game, weights) {}

  Action act(const Decision& decision) override {
    if (decision.view.board.choice == Choice::kWindow) return action(Verb::kWave);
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
      best = std::min(best, {next.mid_move() ? cheapest(next).first : heuristic_.cost(next), move});
    }
    return best;
  }

  const Pandemic* game_;
  Heuristic heuristic_;
};

}  // namespace

AgentType greedy_agent() {
  return agent_type<GreedyAgent>(
      {"greedy", "Looks one action ahead, with the heuristic of PAIndemic's agent.",
       weight_specs(heuristic_weight_table())},
      [](const Pandemic& /*game*/, const Options& parameters) {
        return read_weights(heuristic_weight_table(), parameters);
      });
}

}  // namespace kibitz::pandemic
