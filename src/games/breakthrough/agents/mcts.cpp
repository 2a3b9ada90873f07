#include <fmt/format.h>

#include "core/agent.hpp"
#include "games/breakthrough/agents/agents.hpp"
#include "games/breakthrough/agents/playouts.hpp"
#include "games/breakthrough/agents/tactics.hpp"
#include "search/solver_mcts.hpp"

namespace kibitz::breakthrough {
namespace {

using TreeSearch = SolverMcts<Race>;

constexpr int kUsualSimulations = 100'000;
constexpr std::size_t kTreeBytes = std::size_t{256} << 20;
// Longer than any game.
constexpr int kNoCutoff = 200;

class MctsAgent final : public Agent<Breakthrough> {
 public:
  MctsAgent(const Breakthrough& /*game*/, const Options& parameters)
      : budget_(read_budget(parameters, "simulations")),
        uniform_(parameters.text("playouts") == "uniform"),
        informed_{parameters.integer("cutoff")},
        search_(parameters.real("exploration"), kTreeBytes) {}

  Action act(const Decision& decision) override {
    return to_action(think(decision, budget_).front().moves.front(), decision.seat);
  }

  std::vector<Advice> advise(const Decision& decision) override {
    std::vector<Advice> advice;
    for (const TreeSearch::Line& line : think(decision, for_advice(budget_))) {
      advice.push_back(
          {to_actions(line.moves, decision.seat), line.value,
           line.proved ? fmt::format("Proved to {}", line.value > 0 ? "win" : "lose")
                       : fmt::format("{} of {} simulations", line.visits, search_.simulations())});
    }
    return advice;
  }

 private:
  std::vector<TreeSearch::Line> think(const Decision& decision, Budget budget) {
    const Position& root = decision.view.position;
    return uniform_ ? search_.search(root, UniformPlayouts(), budget, decision.rng)
                    : search_.search(root, informed_, budget, decision.rng);
  }

  Budget budget_;
  bool uniform_;
  InformedPlayouts informed_;
  TreeSearch search_;
};

}  // namespace

AgentType mcts_agent() {
  return agent_type<MctsAgent>(
      {"mcts",
       "Monte Carlo tree search that proves wins and losses, with informed playouts.",
       {OptionSpec::integer("simulations", kUsualSimulations, {1, 1e8},
                            "For each move; advice gets ten times as many"),
        seconds_option(),
        OptionSpec::real("exploration", 0.2, {0.001, 10}, "Higher values revisit weak moves more")
            .tuned(),
        OptionSpec::choice("playouts", "informed", {"informed", "uniform"},
                           "Informed ones answer threats and prefer safe moves and good captures"),
        OptionSpec::integer(
            "cutoff", 0, {0, kNoCutoff},
            "After this many plies the evaluation ends an informed playout, once it is quiet")}});
}

Benchmark mcts_benchmark() {
  return {"mcts_simulations", "Each a descent, a new node and a whole uniform playout",
          [](const Rules& rules, Rng& rng) {
            constexpr double kExploration = 0.7;
            TreeSearch search(kExploration, kTreeBytes);
            search.search(game_of<Breakthrough>(rules).first_state().position, UniformPlayouts(),
                          {kUsualSimulations}, rng);
            return search.simulations();
          }};
}

}  // namespace kibitz::breakthrough
