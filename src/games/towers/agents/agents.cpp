#include "games/towers/agents/agents.hpp"

#include "games/towers/towers.hpp"
#include "search/random_play.hpp"

namespace kibitz::towers {

std::vector<AgentType> all_agents() {
  std::vector<AgentType> agents = script_agents();
  agents.insert(agents.begin(), random_agent<Towers>());
  agents.push_back(mcts_agent());
  agents.push_back(planner_agent());
  agents.push_back(agent_alias<Towers>(
      {"best", "The strongest agent: planner."},
      [](const Towers& /*game*/, const Options& /*parameters*/) { return Alias{"planner"}; }));
  return agents;
}

std::vector<Benchmark> benchmarks() {
  return {random_moves_benchmark<Towers>(), random_games_benchmark<Towers>(), updates_benchmark()};
}

}  // namespace kibitz::towers
