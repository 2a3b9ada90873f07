#pragma once

#include <span>

#include "games/pandemic/agents/evaluation/weights.hpp"
#include "games/pandemic/pandemic.hpp"

// Two published scores of a board, each from 0 to about 1. The third is in heuristic.hpp.

namespace kibitz::pandemic {

// From `tune`; docs/pandemic-agents.md gives the command.
struct NeillWeights {
  float progress = 2.52F;
  float whole_set = 0.189F;
  float spare_card = 0.0066F;
  float cubes = 2.91F;
  float station = 0.0011F;
};

std::span<const Weight<NeillWeights>> neill_weight_table();

// Progress towards the cures and safety, as in Neill's PandemiCpp.
double neill_value(const Pandemic& game, const NeillWeights& weights, const Board& board);

// The defaults are those of Sfikas and Liapis's program.
struct SfikasWeights {
  // The share of the score that comes from cubes; the rest comes from cures.
  double safety = 0.5;
  // Added to each supply, so that using up one colour does not hide the others.
  int spare_cubes = 1;
};

double sfikas_value(const Pandemic& game, SfikasWeights weights, const Board& board);

}  // namespace kibitz::pandemic
