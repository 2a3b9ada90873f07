#pragma once

#include <algorithm>
#include <memory>

#include "games/pandemic/agents/evaluation/evaluators.hpp"
#include "games/pandemic/agents/network/network_evaluator.hpp"

namespace kibitz::pandemic {

// What `value` and `lookahead` judge boards with: the network, called directly, or else the
// evaluator that `eval=` names, made to answer as the network does.
class NetworkOrChosen {
 public:
  NetworkOrChosen(const Pandemic& game, const Network& network, const EvaluatorMaker* make)
      : network_(game, network), chosen_(make != nullptr ? (*make)() : nullptr) {}

  void look_at(const View& view, Moment moment) {
    chosen_ ? chosen_->look_at(view) : network_.look_at(view, moment);
  }

  // The log-odds of a win.
  float score(const Board& board) {
    if (!chosen_ || board.over()) return network_.score(board);
    constexpr float kMost = NetworkEvaluator::kCertain - 1;
    return std::clamp(chosen_->log_odds(chosen_->score(board)), -kMost, kMost);
  }

  // Other evaluators give the chance of a win, and none for each kind of loss.
  EndingChances ending_chances(const Board& board) {
    if (!chosen_ || board.over()) return network_.ending_chances(board);
    return {chance_from_log_odds(score(board))};
  }

  EndingChances at_turn_start(const State& state) {
    if (!state.board.over()) look_at(Pandemic::view(state), Moment::kTurnStart);
    return ending_chances(state.board);
  }

 private:
  NetworkEvaluator network_;
  std::unique_ptr<Evaluator> chosen_;
};

}  // namespace kibitz::pandemic
