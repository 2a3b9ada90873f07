#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/catalog.hpp"
#include "games/breakthrough/breakthrough.hpp"
#include "search/budget.hpp"

namespace kibitz::breakthrough {

std::vector<AgentType> all_agents();
std::vector<Benchmark> benchmarks();

AgentType mcts_agent();
AgentType alphabeta_agent();
AgentType best_agent();
Benchmark mcts_benchmark();
Benchmark alphabeta_benchmark();

// A searching agent counts its work in a parameter of its own, and has this one besides.
OptionSpec seconds_option();
Budget read_budget(const Options& parameters, std::string_view work);
// Advice is worth more thought than a move in one of many games. A clock stays as it is.
Budget for_advice(Budget budget);

// A line of play that `mover` begins.
std::vector<Action> to_actions(std::span<const Move> moves, Seat mover);

}  // namespace kibitz::breakthrough
