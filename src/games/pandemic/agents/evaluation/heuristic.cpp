#include "games/pandemic/agents/evaluation/heuristic.hpp"

#include "games/pandemic/agents/tactics/sets.hpp"

namespace kibitz::pandemic {

std::span<const Weight<HeuristicWeights>> heuristic_weight_table() {
  static constexpr std::array<Weight<HeuristicWeights>, 7> kTable = {{
      {"cube_distance", &HeuristicWeights::cube_distance, "A pawn's mean distance to the cubes"},
      {"station_distance", &HeuristicWeights::station_distance, "A pawn's distance to a station"},
      {"missing_card", &HeuristicWeights::missing_card, "A card that a colour's best holder lacks"},
      {"discarded_share", &HeuristicWeights::discarded_share,
       "Discarding all of an uncured colour"},
      {"cube", &HeuristicWeights::cube, "A cube on the board"},
      {"map_distance", &HeuristicWeights::map_distance,
       "The mean distance between cities, early on"},
      {"uncured", &HeuristicWeights::uncured, "A disease without a cure"},
  }};
  return kTable;
}

float Heuristic::cost(const Board& board) {
  const Map& map = game_->map();
  const Routes routes(map, board.stations);
  float cubes = 0;
  float cube_steps = 0;
  for (const Color color : map.colors()) {
    for (const City city : board.diseases[color].infected()) {
      const int count = board.diseases[color].cubes(city);
      cubes += count;
      for (const Seat seat : game_->all_seats()) {
        cube_steps += count * routes.distance(board.pawns[seat], city);
      }
    }
  }
  const float time_left = static_cast<float>(board.deck_size) / game_->variant().pile_tops[0];
  float total = weights_.cube * cubes +
                weights_.cube_distance * cube_steps / std::max(cubes, 1.0F) +
                weights_.map_distance * mean_distance(routes) * time_left;
  Cities in_play = board.undrawn;
  for (const Seat seat : game_->all_seats()) {
    total += weights_.station_distance * routes.to_station(board.pawns[seat]);
    in_play |= board.hands[seat];
  }
  for (const Color color : map.colors() - board.cured) {
    const Cities cards = map.cities_of(color);
    const int missing = cards_lacking(*game_, board, nearest_to_cure(*game_, board, color), color);
    total += weights_.uncured + weights_.missing_card * std::max(missing, 0) +
             weights_.discarded_share * (cards - in_play).size() / cards.size();
  }
  return total;
}

float Heuristic::mean_distance(const Routes& routes) {
  if (routes.stations() != measured_stations_) {
    const Cities cities = game_->map().cities();
    int steps = 0;
    for (const City from : cities) {
      for (const City to : cities) steps += routes.distance(from, to);
    }
    measured_stations_ = routes.stations();
    mean_distance_ = static_cast<float>(steps) / (cities.size() * cities.size());
  }
  return mean_distance_;
}

}  // namespace kibitz::pandemic
