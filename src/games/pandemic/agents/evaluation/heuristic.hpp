#pragma once

#include "games/pandemic/agents/evaluation/weights.hpp"
#include "games/pandemic/agents/tactics/routes.hpp"
#include "games/pandemic/pandemic.hpp"

namespace kibitz::pandemic {

// The defaults are those of the heuristic agent of Sauma-Chacón's PAIndemic.
struct HeuristicWeights {
  float cube_distance = 0.5F;
  float station_distance = 0.5F;
  float missing_card = 1;
  float discarded_share = 6;
  float cube = 0.6F;
  float map_distance = 0.6F;
  float uncured = 24;
};

std::span<const Weight<HeuristicWeights>> heuristic_weight_table();

// How bad a board is, ignoring the decks. It has no price for an event kept in hand, so the agents
// that use it play none.
class Heuristic {
 public:
  Heuristic(const Pandemic& game, const HeuristicWeights& weights)
      : game_(&game), weights_(weights) {}

  float cost(const Board& board);

 private:
  float mean_distance(const Routes& routes);

  const Pandemic* game_;
  HeuristicWeights weights_;
  Cities measured_stations_;
  float mean_distance_ = 0;
};

}  // namespace kibitz::pandemic
