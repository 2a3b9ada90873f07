#include "coach/review.hpp"

#include <algorithm>
#include <optional>

#include "coach/adviser.hpp"

namespace kibitz {

std::string reviewer_name(const GameType& game, const std::string& fallback) {
  const auto reviews = [](const AgentType& agent) { return agent.info.name == "reviewer"; };
  return std::ranges::any_of(game.agents(), reviews) ? "reviewer" : fallback;
}

ValueScale scale_of(const Rules& rules) {
  const auto* reviewer = rules.type().extension<GameReviewer>();
  return reviewer == nullptr ? ValueScale() : reviewer->scale(rules);
}

std::string review_game(const Record& record, const ReviewOptions& options,
                        const std::function<void(TurnReview)>& report) {
  std::optional<Adviser> adviser;
  const ReviewJob job{.record = record,
                      .ask =
                          [&](std::size_t step, Seat seat) {
                            if (!adviser) adviser.emplace(record, options.agent, options.seed);
                            return adviser->ask(step, seat);
                          },
                      .was_advised =
                          [&](std::size_t step, Seat seat) {
                            return options.was_advised && options.was_advised(step, seat);
                          },
                      .report = report};
  const auto* reviewer = record.rules->type().extension<GameReviewer>();
  if (reviewer != nullptr && !options.by_agent) return reviewer->review(job);
  return review_by_values(job, options.agent.spec);
}

}  // namespace kibitz
