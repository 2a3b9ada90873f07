#pragma once

#include <vector>

#include "core/catalog.hpp"

namespace kibitz::towers {

// Every agent, weakest first.
std::vector<AgentType> all_agents();
std::vector<Benchmark> benchmarks();

}  // namespace kibitz::towers
