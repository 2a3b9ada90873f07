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
          planner_agent(),
          agent_alias<Pandemic>({"best", "The strongest honest agent: planner."},
                                [](const Pandemic& /*game*/, const Options& /*parameters*/) {
                                  return Alias{"planner"};
                                })};
}

std::vector<Benchmark> benchmarks() {
  return {random_moves_benchmark<Pandemic>(), random_games_benchmark<Pandemic>(), mcts_benchmark(),
          planner_benchmark()};
}

}  // namespace kibitz::pandemic
