#pragma once

#include <vector>

#include "core/catalog.hpp"

namespace kibitz::hanabi {

std::vector<AgentType> all_agents();
std::vector<Benchmark> benchmarks();

}  // namespace kibitz::hanabi
