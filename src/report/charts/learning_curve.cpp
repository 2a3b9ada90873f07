#include "report/charts/learning_curve.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/charts/canvas.hpp"

namespace kibitz::lab {

std::string curve_svg(std::span<const CurvePoint> curve) {
  constexpr Point kSize{640, 340};
  const bool wins = !curve.empty() && curve.back().has_payoff();
  const auto height = [&](const CurvePoint& point) { return wins ? point.payoff : point.error; };
  Interval games{0, 1};
  Interval values{0, 0.01};
  for (const CurvePoint& point : curve) {
    games.high = std::max(games.high, static_cast<double>(point.games));
    values.high = std::max(values.high, height(point));
  }
  Scale x = Scale::covering(games, 5);
  Scale y = Scale::covering(values, 5);
  x.pixels = {52, kSize.x - 36};
  y.pixels = {kSize.y - 46, 36};

  Canvas canvas;
  const std::string_view label = wins ? "Wins in self-play" : "Error of the network's values";
  canvas.text({4, 12}, label, kMuted);
  for (const double tick : y.ticks) {
    canvas.line({x.pixels.low, y.at(tick)}, {x.pixels.high, y.at(tick)}, kGrid);
    canvas.text({x.pixels.low - 6, y.at(tick)},
                wins ? fmt::format("{:g}%", 100 * tick) : fmt::format("{:g}", tick), kMuted,
                Anchor::kEnd);
  }
  for (const double tick : x.ticks) {
    canvas.text({x.at(tick), y.pixels.low + 16}, fmt::format("{:.0f}", tick), kMuted,
                Anchor::kMiddle);
  }
  canvas.text({kSize.x / 2, y.pixels.low + 35}, "Games played", kMuted, Anchor::kMiddle);
  const auto place = [&](std::size_t i) {
    return Point{x.at(static_cast<double>(curve[i].games)), y.at(std::max(0.0, height(curve[i])))};
  };
  for (std::size_t i = 1; i < curve.size(); ++i)
    canvas.line(place(i - 1), place(i), Pen::series(0), 2);
  if (!curve.empty()) canvas.marker(place(curve.size() - 1), 0);
  return canvas.svg(kSize, label);
}

}  // namespace kibitz::lab
