#include "games/breakthrough/agents/agents.hpp"

#include "base/error.hpp"
#include "games/breakthrough/agents/playouts.hpp"
#include "search/random_play.hpp"

namespace kibitz::breakthrough {
namespace {

Benchmark vector_games_benchmark() {
  Benchmark benchmark = random_games_benchmark<Breakthrough>();
  benchmark.run = [](const Rules& rules, Rng& rng) {
    constexpr std::size_t kGames = 4096;
    const std::vector<Position> positions(kGames,
                                          game_of<Breakthrough>(rules).first_state().position);
    std::vector<std::uint32_t> seeds(kGames);
    for (std::uint32_t& seed : seeds) seed = static_cast<std::uint32_t>(rng.next());
    std::vector<std::uint8_t> lengths(kGames);
    uniform_games(positions, seeds, lengths);
    return kGames;
  };
  return benchmark;
}

AgentType reviewer_agent() {
  return agent_alias<Breakthrough>(
      {"reviewer", "alphabeta with a budget that goes through a whole game in seconds."},
      [](const Breakthrough& /*game*/, const Options& /*parameters*/) {
        return Alias{"alphabeta:nodes=40000,proof=7"};
      });
}

}  // namespace

std::vector<AgentType> all_agents() {
  return {random_agent<Breakthrough>(), mcts_agent(), alphabeta_agent(), best_agent(),
          reviewer_agent()};
}

std::vector<Benchmark> benchmarks() {
  std::vector<Benchmark> all = {random_moves_benchmark<Breakthrough>(), vector_games_benchmark(),
                                mcts_benchmark(), alphabeta_benchmark()};
  for (Benchmark& benchmark : all) {
    benchmark.run = [run = benchmark.run](const Rules& rules, Rng& rng) {
      if (game_of<Breakthrough>(rules).first_state().position.lost()) {
        throw InputError("position: the game is over, so there is nothing to time");
      }
      return run(rules, rng);
    };
  }
  return all;
}

OptionSpec seconds_option() {
  return OptionSpec::real("seconds", 0, {0, 3600},
                          "If above 0, think this long for each move instead; games then vary");
}

Budget read_budget(const Options& parameters, std::string_view work) {
  return {static_cast<std::uint64_t>(parameters.integer(work)), parameters.real("seconds")};
}

Budget for_advice(Budget budget) {
  constexpr std::uint64_t kAdviceFactor = 10;
  return {kAdviceFactor * budget.work, budget.seconds};
}

std::vector<Action> to_actions(std::span<const Move> moves, Seat mover) {
  std::vector<Action> actions;
  for (const Move move : moves) {
    actions.push_back(to_action(move, mover));
    mover = opponent(mover);
  }
  return actions;
}

}  // namespace kibitz::breakthrough
