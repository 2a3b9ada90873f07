#include "games/towers/agents/agents.hpp"

#include "games/towers/towers.hpp"
#include "search/random_play.hpp"

namespace kibitz::towers {

std::vector<AgentType> all_agents() { return {random_agent<Towers>()}; }

std::vector<Benchmark> benchmarks() {
  return {random_moves_benchmark<Towers>(), random_games_benchmark<Towers>()};
}

}  // namespace kibitz::towers
