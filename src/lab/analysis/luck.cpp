#include "lab/analysis/luck.hpp"

#include <algorithm>
#include <string_view>

#include "core/extensions/luck.hpp"

namespace kibitz::lab {
namespace {

constexpr std::string_view kLuckMeasure = "luck_of_cards";

}  // namespace

GameInfo with_luck_measure(const GameType& game) {
  GameInfo info = game.info();
  if (game.extension<Luck>() != nullptr) {
    info.measures.push_back({std::string(kLuckMeasure), "Luck of the cards"});
  }
  return info;
}

std::optional<Estimate> luck_corrected(const Results& results, const Sample& sample) {
  const std::vector<Measure>& measures = results.header.game.measures;
  if (measures.empty() || measures.back().name != kLuckMeasure || results.header.deal_count > 0 ||
      std::ranges::any_of(sample, [](const CellResults* each) { return each->cell.ceiling(); })) {
    return {};
  }
  return pool(sample,
              [&](const CellResults& cell, const GameResult& game) {
                return win_of(cell, game) - results.measure(cell, game, measures.size() - 1, 0);
              })
      .mean();
}

}  // namespace kibitz::lab
