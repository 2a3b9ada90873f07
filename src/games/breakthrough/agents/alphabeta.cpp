#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "core/agent.hpp"
#include "games/breakthrough/agents/agents.hpp"
#include "games/breakthrough/agents/network.hpp"
#include "games/breakthrough/agents/tactics.hpp"
#include "search/alpha_beta.hpp"

namespace kibitz::breakthrough {
namespace {

using NetworkSearch = AlphaBeta<Race, Network>;

constexpr int kUsualNodes = 400'000;
constexpr int kUsualProofPlies = 11;
constexpr std::size_t kAdvisedMoves = 6;

// A small table is quicker to set up and to reach, so it grows with the budget.
std::size_t table_bytes(Budget budget) {
  constexpr double kBytesPerNode = 16;
  constexpr double kNodesPerSecond = 8e6;
  constexpr double kSmallest = 1 << 20;
  constexpr double kLargest = 1 << 26;
  const double nodes =
      budget.seconds > 0 ? budget.seconds * kNodesPerSecond : static_cast<double>(budget.work);
  return static_cast<std::size_t>(std::clamp(kBytesPerNode * nodes, kSmallest, kLargest));
}

std::string reason_for(const NetworkSearch::Line& line) {
  const auto plies = [](int count) {
    return fmt::format("{} {}", count, count == 1 ? "ply" : "plies");
  };
  if (!is_proved(line.score)) return fmt::format("Searched {} deep", plies(line.depth));
  return fmt::format("Proved to {} within {}", line.score > 0 ? "win" : "lose",
                     plies(plies_to_end(line.score)));
}

struct AlphaBetaSetUp {
  Options parameters;
  Network network;
};

class AlphaBetaAgent final : public Agent<Breakthrough> {
 public:
  AlphaBetaAgent(const Breakthrough& /*game*/, const AlphaBetaSetUp& set_up)
      : AlphaBetaAgent(set_up.network, set_up.parameters) {}
  AlphaBetaAgent(const Network& network, const Options& parameters)
      : network_(network),
        budget_(read_budget(parameters, "nodes")),
        proof_plies_(parameters.integer("proof")),
        selectivity_{.lead_margin = parameters.integer("lead_margin"),
                     .futility_margin = parameters.integer("futility_margin"),
                     .late_moves = parameters.integer("late_moves"),
                     .reduction = parameters.real("reduction")},
        search_(network_, selectivity_, table_bytes(budget_)) {}

  Action act(const Decision& decision) override {
    const Move move = search_.search(decision.view.position, {budget_}).front().moves.front();
    return to_action(move, decision.seat);
  }

  std::vector<Advice> advise(const Decision& decision) override {
    // A search of its own, so that asking changes no later move.
    const NetworkSearch::Request request{for_advice(budget_), kAdvisedMoves, proof_plies_};
    NetworkSearch search(network_, selectivity_, table_bytes(request.budget));
    std::vector<Advice> advice;
    for (const NetworkSearch::Line& line : search.search(decision.view.position, request)) {
      advice.push_back(
          {to_actions(line.moves, decision.seat), win_chance(line.score), reason_for(line)});
    }
    return advice;
  }

 private:
  const Network& network_;
  Budget budget_;
  int proof_plies_;
  Selectivity selectivity_;
  NetworkSearch search_;
};

std::vector<OptionSpec> effort_options() {
  return {OptionSpec::integer("nodes", kUsualNodes, {1, 2e9},
                              "Positions to search for each move; advice gets ten times as many"),
          seconds_option(),
          OptionSpec::integer("proof", kUsualProofPlies, {0, 15},
                              "Advice first looks for every forced win within this many plies")};
}

}  // namespace

AgentType alphabeta_agent() {
  const Selectivity usual;
  std::vector<OptionSpec> parameters = effort_options();
  parameters.insert(
      parameters.end(),
      {OptionSpec::integer("lead_margin", usual.lead_margin, {10, 1000},
                           "Points a ply: a side this far ahead is not searched further")
           .tuned(),
       OptionSpec::integer("futility_margin", usual.futility_margin, {10, 1000},
                           "Points a ply: a side this far behind skips its quiet moves")
           .tuned(),
       OptionSpec::integer("late_moves", usual.late_moves, {1, kMaxMoves},
                           "Moves tried near the depth limit, besides the square of the depth")
           .tuned(),
       OptionSpec::real("reduction", usual.reduction, {0, 2},
                        "Higher values search late moves less deeply")
           .tuned(),
       OptionSpec::file("weights", "A network from train, in place of the built-in one")});
  return agent_type<AlphaBetaAgent>(
      {"alphabeta", "Alpha-beta search with an evaluation learnt by self-play.", parameters},
      [](const Breakthrough& /*game*/, const Options& given) {
        const std::string& path = given.text("weights");
        if (path.empty()) return AlphaBetaSetUp{given, trained_network()};
        return at_place(printable(path), [&] {
          return AlphaBetaSetUp{given, Network::from_bytes(given.contents("weights"))};
        });
      });
}

AgentType best_agent() {
  return agent_alias<Breakthrough>(
      {"best", "The strongest at equal time: alphabeta, at about 50 ms a move.", effort_options()},
      [](const Breakthrough& /*game*/, const Options& parameters) {
        std::vector<std::string> settings;
        for (const Setting& setting : parameters.settings()) {
          settings.push_back(setting.key + '=' + setting.value);
        }
        return Alias{fmt::format("alphabeta:{}", fmt::join(settings, ","))};
      });
}

Benchmark alphabeta_benchmark() {
  return {"alphabeta_nodes", "Positions searched by alphabeta, with its table and network",
          [](const Rules& rules, Rng& /*rng*/) {
            const Budget budget{kUsualNodes};
            NetworkSearch search(trained_network(), {}, table_bytes(budget));
            search.search(game_of<Breakthrough>(rules).first_state().position, {budget});
            return search.nodes();
          }};
}

}  // namespace kibitz::breakthrough
