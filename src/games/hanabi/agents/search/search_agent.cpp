#include <fmt/format.h>

#include <variant>

#include "core/agent.hpp"
#include "games/hanabi/agents/agents.hpp"
#include "games/hanabi/agents/conventions/conventions.hpp"
#include "games/hanabi/agents/hat/hat.hpp"
#include "games/hanabi/agents/search/search.hpp"

namespace kibitz::hanabi {
namespace {

struct SearchPlan {
  std::variant<Conventions, Hat> policy;
  SearchLimits limits;
};

SearchPlan plan_search(const Hanabi& game, const Options& parameters) {
  const SearchLimits limits{.rollouts = parameters.integer("rollouts"),
                            .from_deck = parameters.integer("from_deck"),
                            .margin = parameters.real("margin"),
                            .caution = parameters.real("caution"),
                            .belief = {.doubt = parameters.real("doubt")}};
  const std::string& base = parameters.text("base");
  if (base == "hat" || (base == "auto" && suits_hat(game.variant()))) {
    return {Hat(game, fitted_weights<HatWeights>(game.seats())), limits};
  }
  return {Conventions(game, base != "basic", fitted_weights<ConventionWeights>(game.seats())),
          limits};
}

class SearchAgent final : public Agent<Hanabi> {
 public:
  SearchAgent(const Hanabi& game, const SearchPlan& plan)
      : game_(game),
        search_(std::visit(
            [&](const auto& policy) -> AnySearch { return Search(game, policy, plan.limits); },
            plan.policy)) {}

  Action act(const Decision& decision) override {
    return std::visit([&](auto& search) { return search.act(decision.view, decision.rng); },
                      search_);
  }

  std::vector<Advice> advise(const Decision& decision) override {
    const auto estimates = [&](auto& search) {
      return search.estimates(decision.view, decision.rng);
    };
    std::vector<Advice> advice;
    for (const Estimate& estimate : std::visit(estimates, search_)) {
      advice.push_back(
          {.line = {estimate.action},
           .value = std::clamp(estimate.score / game_.perfect_score(), 0.0, 1.0),
           .reason = fmt::format("Scores {:.2f} over {} {}.", estimate.score, estimate.samples,
                                 estimate.exact ? "worlds, all that are left" : "rollouts")});
    }
    return advice;
  }

 private:
  using AnySearch = std::variant<Search<Conventions>, Search<Hat>>;

  const Hanabi& game_;
  AnySearch search_;
};

}  // namespace

AgentType search_agent() {
  const SearchLimits usual;
  return agent_type<SearchAgent>(
      {"search",
       "Not for people: it expects every seat to follow its base policy. It plays rollouts from a "
       "belief that uses the partners' moves, and is exact at the end.",
       {OptionSpec::choice("base", "auto", {"auto", "conventions", "basic", "hat"},
                           "The policy that all seats are taken to follow"),
        OptionSpec::integer("rollouts", usual.rollouts, {1, 10'000'000}, "For each decision"),
        OptionSpec::integer("from_deck", usual.from_deck, {0, kMaxDeck},
                            "Search once the deck is down to this many cards"),
        OptionSpec::real("margin", usual.margin, {0.0001, 5},
                         "Points that a move must gain over the policy's")
            .tuned(),
        OptionSpec::real("caution", usual.caution, {0.01, 10},
                         "Standard errors by which it must clear that margin")
            .tuned(),
        OptionSpec::real("doubt", usual.belief.doubt, {0.0001, 1},
                         "What a hand counts for if a partner's move does not fit it")
            .tuned()}},
      plan_search);
}

}  // namespace kibitz::hanabi
