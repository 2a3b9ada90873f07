#pragma once

#include <vector>

#include "core/catalog.hpp"

namespace kibitz::hanabi {

AgentType search_agent();
AgentType oracle_agent();

std::vector<AgentType> all_agents();
std::vector<Benchmark> benchmarks();

}  // namespace kibitz::hanabi
