#include "games/hanabi/agents/agents.hpp"

#include "games/hanabi/hanabi.hpp"
#include "search/random_play.hpp"

namespace kibitz::hanabi {

std::vector<AgentType> all_agents() { return {random_agent<Hanabi>()}; }

std::vector<Benchmark> benchmarks() {
  return {random_moves_benchmark<Hanabi>(), random_games_benchmark<Hanabi>()};
}

}  // namespace kibitz::hanabi
