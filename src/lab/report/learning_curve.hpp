#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace kibitz::lab {

// Self-play since the point before.
struct CurvePoint {
  // Stands for the payoff of a competitive game, which says nothing in self-play.
  static constexpr double kNoPayoff = -1;

  // Both since the start of the training.
  std::int64_t games = 0;
  double cpu_seconds = 0;
  double payoff = 0;
  double error = 0;

  [[nodiscard]] bool has_payoff() const { return payoff != kNoPayoff; }
};

std::string curve_csv(std::span<const CurvePoint> curve);
// The payoff if there is one, else the error.
std::string curve_svg(std::span<const CurvePoint> curve);

}  // namespace kibitz::lab
