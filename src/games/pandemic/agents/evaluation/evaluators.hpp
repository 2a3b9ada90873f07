#pragma once

#include <functional>
#include <memory>

#include "core/extensions/turn_tools.hpp"
#include "games/pandemic/agents/evaluation/planner_weights.hpp"
#include "games/pandemic/evaluator.hpp"

// The built-in evaluators, and the way in for one written in Python.

namespace kibitz::pandemic {

struct Network;

// Makes a new evaluator for one set of rules. It can be called from several threads at once.
using EvaluatorMaker = std::function<std::unique_ptr<Evaluator>()>;

std::unique_ptr<Evaluator> formula_evaluator(const Pandemic& game, const PlannerWeights& weights);
std::unique_ptr<Evaluator> network_evaluator(const Pandemic& game, const Network& network);
std::unique_ptr<Evaluator> neill_evaluator(const Pandemic& game);
std::unique_ptr<Evaluator> sfikas_evaluator(const Pandemic& game);
std::unique_ptr<Evaluator> paindemic_evaluator(const Pandemic& game);
std::unique_ptr<Evaluator> python_evaluator(const Rules& rules, PythonEvaluator score);

// From a hand-made score to the log-odds of a win. studies/evaluator_scales.py fits these.
struct ScoreScale {
  float slope;
  float bias;
  // For a score whose level depends on the turn, and that leaves out the outbreaks so far.
  float per_outbreak = 0;
  float per_card_left = 0;
};
extern const ScoreScale kFormulaScale;
extern const ScoreScale kNeillScale;
extern const ScoreScale kSfikasScale;
extern const ScoreScale kPaindemicScale;

}  // namespace kibitz::pandemic
