#include "report/charts/chart_parts.hpp"

#include <fmt/format.h>

namespace kibitz::lab {

std::string tick_text(const Axis& axis, double value) {
  return axis.rate ? fmt::format("{:g}%", 100 * value) : fmt::format("{:g}", value);
}

Scale draw_value_axis(Canvas& canvas, const Axis& axis, Interval data, Interval across,
                      Interval down) {
  Scale scale = Scale::hugging(data, 6);
  scale.pixels = {down.high, down.low + kLineHeight + 8};
  canvas.text({0, down.low + 8}, axis.label, kMuted);
  for (const double tick : scale.ticks) {
    const double y = scale.at(tick);
    canvas.line({across.low, y}, {across.high, y}, kGrid);
    canvas.text({across.low - 6, y}, tick_text(axis, tick), kMuted, Anchor::kEnd);
  }
  return scale;
}

void draw_dot(Canvas& canvas, double x, const Scale& y, const Estimate& estimate,
              const Series& series) {
  canvas.line({x, y.at(drawn_interval(estimate).low)}, {x, y.at(drawn_interval(estimate).high)},
              Pen::series(series.style), 1.5);
  canvas.marker({x, y.at(estimate.value)}, series.style, series.ceiling);
}

}  // namespace kibitz::lab
