#include "games/hanabi/agents/partner/partner_agent.hpp"

#include <algorithm>

#include "core/agent.hpp"
#include "games/hanabi/agents/partner/choice.hpp"
#include "games/hanabi/agents/partner/words.hpp"

namespace kibitz::hanabi {
namespace {

struct PartnerPlan {
  int budget;
  Impressions memory;
};

class PartnerAgent final : public Agent<Hanabi> {
 public:
  PartnerAgent(const Hanabi& game, const PartnerPlan& plan) : game_(game), plan_(plan) {}

  Action act(const Decision& decision) override {
    const Inference inference(game_, decision.view, plan_.memory, decision.rng);
    return choose_move(game_, inference, rate_moves(game_, inference, decision.rng), plan_.budget,
                       decision.rng);
  }

  // Every move is played out in the same worlds, so that their values can be compared.
  std::vector<Advice> advise(const Decision& decision) override {
    constexpr int kBudgetPerWorld = 240;
    constexpr int kFewestWorlds = 8;
    const Inference inference(game_, decision.view, plan_.memory, decision.rng);
    std::vector<Candidate> moves = rate_moves(game_, inference, decision.rng);
    try_moves(game_, inference, moves, std::max(plan_.budget / kBudgetPerWorld, kFewestWorlds),
              decision.rng);
    rank_moves(moves);
    std::ranges::stable_sort(moves.begin() + 1, moves.end(), std::greater(), &Candidate::scores);
    std::vector<Advice> advice;
    advice.reserve(moves.size());
    for (const Candidate& move : moves) {
      advice.push_back({.line = {move.action},
                        .value = move.mean_score() / game_.perfect_score(),
                        .reason = move_reason(game_, inference, move.action)});
    }
    return advice;
  }

 private:
  const Hanabi& game_;
  const PartnerPlan& plan_;
};

}  // namespace

AgentType partner_agent() {
  constexpr int kUsualBudget = 24'000;
  return agent_type<PartnerAgent>(
      {"partner",
       "Suits people: it learns how you give and read hints, and says what its own mean. It is "
       "also the one to seat beside unknown bots.",
       {OptionSpec::integer("budget", kUsualBudget, {0, 100'000'000},
                            "Imagined moves for each decision. With 0 it plays by rules of thumb"),
        OptionSpec::text("memory", "",
                         "What it learned of each seat in earlier games. The site fills this in "
                         "for a rematch")}},
      [](const Hanabi& /*game*/, const Options& parameters) {
        return PartnerPlan{parameters.integer("budget"),
                           parse_impressions(parameters.text("memory"))};
      });
}

}  // namespace kibitz::hanabi
