#include "games/pandemic/agents/agents.hpp"

#include "games/pandemic/pandemic.hpp"
#include "search/random_play.hpp"

namespace kibitz::pandemic {

std::vector<AgentType> all_agents() {
  return {random_agent<Pandemic>(),
          scripted_agent(),
          greedy_agent(),
          mcts_agent(),
          astar_agent(),
          rhea_agent(),
          policy_rhea_agent(),
          planner_agent(),
          value_agent(),
          lookahead_agent(),
          oracle_agent(),
          best_agent(),
          reviewer_agent()};
}

std::vector<Benchmark> benchmarks() {
  return {random_moves_benchmark<Pandemic>(), random_games_benchmark<Pandemic>(), mcts_benchmark(),
          planner_benchmark(), network_benchmark()};
}

}  // namespace kibitz::pandemic
