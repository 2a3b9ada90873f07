#pragma once

#include <vector>

#include "core/catalog.hpp"

namespace kibitz::towers {

// rush, turtle and economy.
std::vector<AgentType> script_agents();
AgentType mcts_agent();
AgentType planner_agent();

Benchmark updates_benchmark();

// Every agent, weakest first.
std::vector<AgentType> all_agents();
std::vector<Benchmark> benchmarks();

}  // namespace kibitz::towers
