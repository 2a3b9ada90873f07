#pragma once

#include <algorithm>
#include <string>

#include "report/charts/canvas.hpp"
#include "report/charts/charts.hpp"

// What the charts have in common.

namespace kibitz::lab {

inline constexpr double kLineHeight = 20;
inline constexpr double kPad = 12;
// For the numbers and the title under a plot.
inline constexpr double kAxisHeight = 44;

inline bool is_narrow(double width) { return width < 500; }

inline Interval stretched(Interval range, Interval other) {
  return {std::min(range.low, other.low), std::max(range.high, other.high)};
}

// An unknown interval is not drawn.
inline Interval drawn_interval(const Estimate& estimate) {
  return estimate.interval.known() ? estimate.interval : Interval{estimate.value, estimate.value};
}

std::string tick_text(const Axis& axis, double value);

// A vertical axis with its title above it, and its grid.
Scale draw_value_axis(Canvas& canvas, const Axis& axis, Interval data, Interval across,
                      Interval down);

// A marker with its interval.
void draw_dot(Canvas& canvas, double x, const Scale& y, const Estimate& estimate,
              const Series& series);

}  // namespace kibitz::lab
