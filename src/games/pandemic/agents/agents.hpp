#pragma once

#include <vector>

#include "core/catalog.hpp"

namespace kibitz::pandemic {

AgentType scripted_agent();
AgentType greedy_agent();
AgentType mcts_agent();
AgentType planner_agent();

// Every agent, weakest first.
std::vector<AgentType> all_agents();
std::vector<Benchmark> benchmarks();

}  // namespace kibitz::pandemic
