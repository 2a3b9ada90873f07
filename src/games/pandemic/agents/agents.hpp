#pragma once

#include <vector>

#include "core/catalog.hpp"

namespace kibitz::pandemic {

AgentType scripted_agent();
AgentType greedy_agent();
AgentType mcts_agent();
AgentType astar_agent();
AgentType rhea_agent();
AgentType policy_rhea_agent();
AgentType planner_agent();
AgentType value_agent();
AgentType lookahead_agent();
AgentType oracle_agent();
AgentType best_agent();
AgentType reviewer_agent();

Benchmark mcts_benchmark();
Benchmark planner_benchmark();
Benchmark network_benchmark();

// Every agent, in the order in which `list` shows them.
std::vector<AgentType> all_agents();
std::vector<Benchmark> benchmarks();

}  // namespace kibitz::pandemic
