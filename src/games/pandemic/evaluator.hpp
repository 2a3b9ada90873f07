#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "core/catalog.hpp"
#include "games/pandemic/pandemic.hpp"

// What `eval=` chooses: the part of an agent that says how good a board is. Any search takes any
// evaluator. docs/adding-agents.md is the guide.

namespace kibitz::pandemic {

// It judges a board as the end of the present turn's actions, with the draw still to come. After
// the draw, it judges what a discard leaves. It is never shown a finished game or a hidden card.
// Each game gets new evaluators, and uses them on one thread.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  // The boards that are scored next follow from this view without a card being drawn.
  virtual void look_at(const View& /*view*/) {}
  // Higher is better.
  virtual float score(const Board& board) = 0;
  // A score as the log-odds of a win, roughly. Searches that compare different turns use this.
  [[nodiscard]] virtual float log_odds(float score) const { return score; }

  // For an evaluator whose calls are dear: the whole-turn search then saves boards up for it.
  [[nodiscard]] virtual bool wants_batches() const { return false; }
  virtual void score_batch(std::span<const Board> boards, std::span<float> scores) {
    for (std::size_t i = 0; i < boards.size(); ++i) scores[i] = score(boards[i]);
  }
};

struct EvaluatorType {
  // As in eval=NAME.
  std::string name;
  // Called from several threads at once.
  std::function<std::unique_ptr<Evaluator>(const Pandemic&)> make;
  // Stands for its source, as AgentInfo::source does.
  std::string source{};
};

// Offers an evaluator to every search. The catalog must have Pandemic, and the name must be new.
void add_evaluator(Catalog& catalog, EvaluatorType evaluator);

}  // namespace kibitz::pandemic
