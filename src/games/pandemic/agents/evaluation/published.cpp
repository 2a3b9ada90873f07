#include "games/pandemic/agents/evaluation/published.hpp"

#include <algorithm>
#include <array>

#include "games/pandemic/agents/tactics/routes.hpp"
#include "games/pandemic/agents/tactics/sets.hpp"

namespace kibitz::pandemic {

std::span<const Weight<NeillWeights>> neill_weight_table() {
  static constexpr std::array<Weight<NeillWeights>, 5> kTable = {{
      {"progress", &NeillWeights::progress, "Progress towards the cures, against safety"},
      {"whole_set", &NeillWeights::whole_set, "A whole set in one hand, against a cure"},
      {"spare_card", &NeillWeights::spare_card, "Any card of an uncured colour, against a cure"},
      {"cubes", &NeillWeights::cubes, "Cubes on the board, against outbreaks so far"},
      {"station", &NeillWeights::station, "A whole set's step from a station, against a cure"},
  }};
  return kTable;
}

double neill_value(const Pandemic& game, const NeillWeights& weights, const Board& board) {
  if (board.ending == Ending::kCured) return 1;
  const Map& map = game.map();
  Cities held;
  for (const Cities hand : board.hands) held |= hand;
  double progress = board.cured.size();
  double threat = 0;
  for (const Color color : map.colors()) {
    const Disease& disease = board.diseases[color];
    threat += (disease.total() + disease.at_least[1].size() + 2.0 * disease.full().size()) /
              game.variant().cubes;
    if (board.cured.contains(color)) continue;
    const double share = best_set_share(game, board, color);
    progress +=
        weights.whole_set * share + weights.spare_card * (held & map.cities_of(color)).size();
    if (share < 1) continue;
    const City here = board.pawns[nearest_to_cure(game, board, color)];
    progress -= weights.station * Routes(map, board.stations).to_station(here);
  }
  const int colors = map.colors().size();
  const double danger = weights.cubes * std::min(1.0, threat / colors) +
                        1.0 * board.outbreaks / game.variant().outbreak_limit;
  const double safety = 1 - danger / (1 + weights.cubes);
  return (weights.progress * progress / colors + safety) / (1 + weights.progress) /
         (board.over() ? 2 : 1);
}

double sfikas_value(const Pandemic& game, SfikasWeights weights, const Board& board) {
  constexpr double kCureOverWholeSet = 1.3;
  constexpr double kLeftAfterLoss = 0.1;
  if (board.ending == Ending::kCured) return 1;
  const int cubes = game.variant().cubes + weights.spare_cubes;
  double curable = 0;
  double supply = 1;
  for (const Color color : game.map().colors()) {
    supply *= 1 - static_cast<double>(board.diseases[color].total()) / cubes;
    curable +=
        board.cured.contains(color) ? 1 : best_set_share(game, board, color) / kCureOverWholeSet;
  }
  const double score =
      (1 - weights.safety) * curable / game.map().colors().size() + weights.safety * supply;
  return board.over() ? kLeftAfterLoss * score : score;
}

}  // namespace kibitz::pandemic
