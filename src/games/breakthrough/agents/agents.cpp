#include "games/breakthrough/agents/agents.hpp"

#include "games/breakthrough/breakthrough.hpp"
#include "search/random_play.hpp"

namespace kibitz::breakthrough {

std::vector<AgentType> all_agents() { return {random_agent<Breakthrough>()}; }

std::vector<Benchmark> benchmarks() {
  return {random_moves_benchmark<Breakthrough>(), random_games_benchmark<Breakthrough>()};
}

}  // namespace kibitz::breakthrough
