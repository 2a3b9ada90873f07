#include "coach/coached.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "catalog/catalog.hpp"
#include "support/scratch.hpp"

namespace kibitz {

const Catalog& coach_catalog() {
  static const Catalog catalog = builtin_catalog();
  return catalog;
}

std::string case_text(const std::string& name) {
  return read_text_file(testing::source_path("tests/coach/cases/" + name));
}

Record record_of(const std::string& game, const Settings& settings, const std::string& moves,
                 std::uint64_t seed) {
  const auto rules = coach_catalog().game(game).rules(settings);
  const auto match = rules->start(seed);
  for (const std::string& move : split(moves, ',')) {
    if (!move.empty()) match->apply(rules->parse_move(move).value());
  }
  return {rules, std::vector<std::string>(rules->seats(), "me"), match->history()};
}

std::vector<std::string> moves_of(const Rules& rules, const TurnPlan& plan) {
  std::vector<std::string> moves;
  moves.reserve(plan.steps.size());
  for (const PlanStep& step : plan.steps) moves.push_back(rules.move_text(step.action));
  return moves;
}

Reviewed reviewed(const Record& record, const ReviewOptions& options) {
  Reviewed review;
  review.conclusion = review_game(record, options, [&](const TurnReview& turn) {
    review.turns.push_back(turn);
    for (const Mistake& mistake : turn.mistakes) review.mistakes.emplace_back(turn.turn, mistake);
  });
  std::ranges::stable_sort(review.mistakes, std::greater(),
                           [](const auto& each) { return each.second.cost; });
  return review;
}

Reviewed reviewed(const Record& record) {
  return reviewed(record,
                  {make_entrant(*record.rules, reviewer_name(record.rules->type(), "best"))});
}

}  // namespace kibitz
