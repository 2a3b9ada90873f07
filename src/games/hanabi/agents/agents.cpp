#include "games/hanabi/agents/agents.hpp"

#include "games/hanabi/agents/conventions/conventions.hpp"
#include "games/hanabi/agents/hat/hat.hpp"
#include "games/hanabi/agents/partner/partner_agent.hpp"
#include "games/hanabi/agents/population/population.hpp"
#include "search/random_play.hpp"

namespace kibitz::hanabi {
namespace {

// Follows a policy, and gives its reasons.
template <class Policy>
class PolicyAgent final : public Agent<Hanabi> {
 public:
  PolicyAgent(const Hanabi& game, const Policy& policy)
      : policy_(policy), follower_(game, policy_) {}

  Action act(const Decision& decision) override {
    const State world = follower_.catch_up_roughly(decision.view);
    return choose(policy_, world, follower_.memory()).action;
  }

  std::vector<Advice> advise(const Decision& decision) override {
    const State world = follower_.catch_up(decision.view);
    Choices<typename Policy::Motive> choices;
    policy_.weigh(world, follower_.memory(), choices);
    std::ranges::stable_sort(choices, std::greater(), &Choice<typename Policy::Motive>::value);
    std::vector<Advice> advice;
    for (const auto& choice : choices) {
      advice.push_back(
          {.line = {choice.action}, .reason = policy_.reason(world, follower_.memory(), choice)});
    }
    return advice;
  }

 private:
  Policy policy_;
  Follower<Policy> follower_;
};

AgentType conventions_agent() {
  std::vector<OptionSpec> parameters = weight_factors<ConventionWeights>();
  parameters.insert(parameters.begin(),
                    OptionSpec::choice("level", "advanced", {"basic", "advanced"},
                                       "basic leaves out finesses, bluffs, pushes and alarms"));
  return agent_type<PolicyAgent<Conventions>>(
      {"conventions",
       "Only for people who have learned its fixed conventions. It gives a reason for each move. "
       "The numbers are factors on "
       "its weights.",
       parameters},
      [](const Hanabi& game, const Options& given) {
        return Conventions(game, given.text("level") == "advanced",
                           fitted_weights<ConventionWeights>(game.seats(), &given));
      });
}

AgentType hat_agent() {
  return agent_type<PolicyAgent<Hat>>({"hat",
                                       "Not for people: its hints are a code. This is the "
                                       "information strategy. The numbers are factors on "
                                       "its weights.",
                                       weight_factors<HatWeights>()},
                                      [](const Hanabi& game, const Options& given) {
                                        return Hat(
                                            game, fitted_weights<HatWeights>(game.seats(), &given));
                                      });
}

AgentType best_agent() {
  return agent_alias<Hanabi>(
      {"best", "Not for people: the strongest honest agent when it holds every seat."},
      [](const Hanabi& game, const Options& /*parameters*/) -> Alias {
        // Earlier on, rollouts are long and too noisy to tell the good moves apart.
        if (!suits_hat(game.variant())) return {"search:base=conventions,from_deck=32"};
        return {"search:base=hat,from_deck=12,margin=0.005"};
      });
}

AgentType reviewer_agent() {
  return agent_alias<Hanabi>(
      {"reviewer", "Values each move of a game between people: partner."},
      [](const Hanabi& /*game*/, const Options& /*parameters*/) { return Alias{"partner"}; });
}

// The policy alone, with one memory for all seats, as in a rollout.
template <class MakePolicy>
Benchmark self_play_benchmark(const std::string& agent, Settings settings, MakePolicy make) {
  return {agent + "_games", "Whole games of self-play by " + agent,
          [make](const Rules& rules, Rng& rng) {
            const auto& game = game_of<Hanabi>(rules);
            const auto policy = make(game);
            for (std::uint64_t i = 0; i < detail::kGamesInBatch; ++i) {
              Chance chance(rng.next());
              State state = game.start(chance);
              auto memory = policy.begin(state.table);
              play_to_end(policy, state, memory);
            }
            return detail::kGamesInBatch;
          },
          std::move(settings)};
}

}  // namespace

std::vector<AgentType> all_agents() {
  std::vector<AgentType> agents{
      random_agent<Hanabi>(), partner_agent(), conventions_agent(), hat_agent(),     search_agent(),
      oracle_agent(),         best_agent(),    reviewer_agent(),    newcomer_agent()};
  for (AgentType& agent : walton_rivers_agents()) agents.push_back(std::move(agent));
  return agents;
}

std::vector<Benchmark> benchmarks() {
  return {random_moves_benchmark<Hanabi>(), random_games_benchmark<Hanabi>(),
          self_play_benchmark("conventions", {},
                              [](const Hanabi& game) {
                                return Conventions(game, true,
                                                   fitted_weights<ConventionWeights>(game.seats()));
                              }),
          self_play_benchmark("hat", {{"players", "3"}}, [](const Hanabi& game) {
            return Hat(game, fitted_weights<HatWeights>(game.seats()));
          })};
}

}  // namespace kibitz::hanabi
