#include "games/pandemic/agents/evaluation/evaluators.hpp"

#include <optional>
#include <utility>

#include "games/pandemic/agents/evaluation/evaluation.hpp"
#include "games/pandemic/agents/evaluation/heuristic.hpp"
#include "games/pandemic/agents/evaluation/published.hpp"
#include "games/pandemic/agents/network/network_evaluator.hpp"
#include "games/pandemic/agents/turns/toolkit.hpp"

namespace kibitz::pandemic {
namespace {

class ScaledEvaluator : public Evaluator {
 public:
  explicit ScaledEvaluator(ScoreScale scale) : scale_(scale) {}

  void look_at(const View& view) override {
    bias_ = scale_.bias + scale_.per_outbreak * view.board.outbreaks +
            scale_.per_card_left * view.board.deck_size;
  }
  [[nodiscard]] float log_odds(float score) const final { return scale_.slope * score + bias_; }

 private:
  ScoreScale scale_;
  float bias_ = 0;
};

class FormulaEvaluator final : public ScaledEvaluator {
 public:
  FormulaEvaluator(const Pandemic& game, const PlannerWeights& weights)
      : ScaledEvaluator(kFormulaScale), game_(game), weights_(weights) {}

  void look_at(const View& view) override {
    ScaledEvaluator::look_at(view);
    evaluation_.emplace(game_, weights_, view);
  }
  float score(const Board& board) override { return evaluation_->score(board); }

 private:
  const Pandemic& game_;
  PlannerWeights weights_;
  std::optional<Evaluation> evaluation_;
};

// The published scores look at the board alone.
template <class Score>
class BoardEvaluator final : public ScaledEvaluator {
 public:
  BoardEvaluator(ScoreScale scale, Score score)
      : ScaledEvaluator(scale), score_(std::move(score)) {}

  float score(const Board& board) override { return static_cast<float>(score_(board)); }

 private:
  Score score_;
};

template <class Score>
std::unique_ptr<Evaluator> board_evaluator(ScoreScale scale, Score score) {
  return std::make_unique<BoardEvaluator<Score>>(scale, std::move(score));
}

class LearnedEvaluator final : public Evaluator {
 public:
  LearnedEvaluator(const Pandemic& game, const Network& network)
      : game_(game), network_(game, network) {}

  // The network knows the start and the end of a turn's actions. After the draw, boards are
  // compared as if this turn's infections were skipped.
  void look_at(const View& view) override {
    if (view.board.stage <= Stage::kDraw) return network_.look_at(view, Moment::kTurnEnd);
    View next = view;
    next.board.infections_left = 0;
    game_.begin_next_turn(next.board);
    network_.look_at(next, Moment::kTurnStart);
  }
  float score(const Board& board) override { return network_.score(board); }

 private:
  const Pandemic& game_;
  NetworkEvaluator network_;
};

class PythonBridge final : public Evaluator {
 public:
  PythonBridge(const Rules& rules, PythonEvaluator score)
      : rules_(rules), score_(std::move(score)) {}

  void look_at(const View& view) override { view_ = view; }
  float score(const Board& board) override {
    float result = 0;
    score_batch({&board, 1}, {&result, 1});
    return result;
  }
  [[nodiscard]] bool wants_batches() const override { return true; }
  void score_batch(std::span<const Board> boards, std::span<float> scores) override {
    score_(positions_of(rules_, view_, boards), scores);
  }

 private:
  const Rules& rules_;
  PythonEvaluator score_;
  View view_;
};

}  // namespace

std::unique_ptr<Evaluator> formula_evaluator(const Pandemic& game, const PlannerWeights& weights) {
  return std::make_unique<FormulaEvaluator>(game, weights);
}

std::unique_ptr<Evaluator> network_evaluator(const Pandemic& game, const Network& network) {
  return std::make_unique<LearnedEvaluator>(game, network);
}

std::unique_ptr<Evaluator> neill_evaluator(const Pandemic& game) {
  return board_evaluator(kNeillScale,
                         [&game](const Board& board) { return neill_value(game, {}, board); });
}

std::unique_ptr<Evaluator> sfikas_evaluator(const Pandemic& game) {
  return board_evaluator(kSfikasScale,
                         [&game](const Board& board) { return sfikas_value(game, {}, board); });
}

std::unique_ptr<Evaluator> paindemic_evaluator(const Pandemic& game) {
  return board_evaluator(kPaindemicScale,
                         [heuristic = Heuristic(game, {})](const Board& board) mutable {
                           return -heuristic.cost(board);
                         });
}

std::unique_ptr<Evaluator> python_evaluator(const Rules& rules, PythonEvaluator score) {
  return std::make_unique<PythonBridge>(rules, std::move(score));
}

}  // namespace kibitz::pandemic
