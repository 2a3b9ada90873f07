#include "report/charts/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "base/words.hpp"
#include "report/charts/chart_parts.hpp"

namespace kibitz::lab {
namespace {

double real(std::size_t count) { return static_cast<double>(count); }

// Labels stand left of their rows where there is room, and above them on a phone.
struct RowLayout {
  RowLayout(double width, double longest_label, double right_margin)
      : narrow(is_narrow(width)),
        plot{narrow ? kPad + 4 : std::min(longest_label, 0.4 * width) + kPad,
             width - (narrow ? kPad + 8 : right_margin)},
        step(narrow ? 44 : 30) {}

  [[nodiscard]] double middle(std::size_t row) const { return step * real(row + 1) - 14; }
  void label(Canvas& canvas, double y, std::string_view text, double room) const {
    if (narrow) return canvas.text({plot.low, y - kLineHeight}, Canvas::fitted(text, room), kInk);
    canvas.text({plot.low - kPad, y}, Canvas::fitted(text, plot.low - kPad), kInk, Anchor::kEnd);
  }

  bool narrow;
  Interval plot;
  double step;
};

// Keys that flow over as many lines as they need. Returns their height.
double draw_legend(Canvas& canvas, const std::vector<Series>& keys, double width) {
  constexpr double kKeyWidth = 18;
  Point at{2, kLineHeight / 2};
  for (const Series& key : keys) {
    const std::string label = Canvas::fitted(key.label, width - 2 * kKeyWidth);
    const double length = kKeyWidth + Canvas::width_of(label);
    if (at.x + length > width) at = {2, at.y + kLineHeight};
    canvas.marker({at.x + 6, at.y}, key.style, key.ceiling);
    canvas.text({at.x + kKeyWidth, at.y}, label, kInk);
    at.x += length + kPad;
  }
  return at.y + kLineHeight;
}

// The numbers and the title under a horizontal axis.
void label_axis(Canvas& canvas, const Axis& axis, const Scale& x, double bottom) {
  for (const double tick : x.ticks) {
    canvas.text({x.at(tick), bottom + 12}, tick_text(axis, tick), kMuted, Anchor::kMiddle);
  }
  canvas.text({(x.pixels.low + x.pixels.high) / 2, bottom + 32}, axis.label, kMuted,
              Anchor::kMiddle);
}

// These two draw left of and below `corner`, and return the chart's height.
double draw_numbered_levels(Canvas& canvas, const LevelChart& chart, Interval data, Point corner) {
  constexpr double kPlotHeight = 250;
  const double bottom = corner.y + kPlotHeight;
  const Interval across{46, corner.x - 4};
  const Scale y = draw_value_axis(canvas, chart.axis, data, across, {corner.y, bottom});
  const double slot = (across.high - across.low) / real(chart.levels.size());
  const auto centre = [&](std::size_t level) { return across.low + slot * (real(level) + 0.5); };
  for (std::size_t i = 0; i < chart.levels.size(); ++i) {
    canvas.text({centre(i), bottom + 16}, Canvas::fitted(chart.levels[i], slot), kInk,
                Anchor::kMiddle);
  }
  canvas.text({(across.low + across.high) / 2, bottom + 35}, chart.option, kMuted, Anchor::kMiddle);
  const double spread = std::min(10.0, 0.7 * slot / real(chart.lines.size()));
  for (std::size_t n = 0; n < chart.lines.size(); ++n) {
    const auto& [series, points] = chart.lines[n];
    const double offset = spread * (real(n) - real(chart.lines.size() - 1) / 2);
    std::optional<Point> last;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (!points[i]) continue;
      const Point at{centre(i) + offset, y.at(points[i]->value)};
      if (last) canvas.line(*last, at, Pen::series(series.style), 2, series.ceiling);
      draw_dot(canvas, at.x, y, *points[i], series);
      last = at;
    }
  }
  return bottom + kAxisHeight;
}

double draw_named_levels(Canvas& canvas, const LevelChart& chart, Interval data, Point corner) {
  constexpr double kLane = 7;
  double longest = 0;
  for (const std::string& level : chart.levels)
    longest = std::max(longest, Canvas::width_of(level));
  const RowLayout layout(corner.x, longest, 2 * kPad);
  Scale x = Scale::hugging(data, 5);
  x.pixels = layout.plot;
  const double band = kLane * real(chart.lines.size()) + 8;
  double top = corner.y;
  for (std::size_t i = 0; i < chart.levels.size(); ++i) {
    if (layout.narrow) top += kLineHeight;
    std::string name = chart.levels[i];
    std::ranges::replace(name, '_', ' ');
    layout.label(canvas, top + (layout.narrow ? 10 : band / 2), name, x.pixels.high - x.pixels.low);
    canvas.box({x.pixels.low, top}, {x.pixels.high - x.pixels.low, band}, kGrid, 0.35);
    for (const double tick : x.ticks)
      canvas.line({x.at(tick), top}, {x.at(tick), top + band}, kGrid);
    for (std::size_t n = 0; n < chart.lines.size(); ++n) {
      const auto& [series, points] = chart.lines[n];
      if (!points[i]) continue;
      const double value = points[i]->value;
      const Interval interval = drawn_interval(*points[i]);
      const double y = top + 4 + kLane * (real(n) + 0.5);
      canvas.line({x.at(interval.low), y}, {x.at(interval.high), y}, Pen::series(series.style),
                  1.5);
      canvas.marker({x.at(value), y}, series.style, series.ceiling);
    }
    top += band + 6;
  }
  label_axis(canvas, chart.axis, x, top);
  return top + kAxisHeight;
}

}  // namespace

std::string IntervalChart::draw(double width) const {
  Interval data{};
  double longest_label = 0;
  double longest_figure = 0;
  for (const Row& row : rows) {
    data = stretched(data, drawn_interval(row.estimate));
    longest_label = std::max(longest_label, Canvas::width_of(row.series.label));
    longest_figure = std::max(longest_figure, Canvas::width_of(row.figure));
  }
  const RowLayout layout(width, longest_label, longest_figure + 2 * kPad);
  Scale x = Scale::hugging(data, layout.narrow ? 5 : 7);
  x.pixels = layout.plot;
  const double bottom = layout.step * real(rows.size()) + 4;

  Canvas canvas;
  for (const double tick : x.ticks) {
    const Pen pen = tick == 0 ? kMuted : kGrid;
    if (!layout.narrow) canvas.line({x.at(tick), 0}, {x.at(tick), bottom}, pen);
    for (std::size_t i = 0; layout.narrow && i < rows.size(); ++i) {
      canvas.line({x.at(tick), layout.middle(i) - 10}, {x.at(tick), layout.middle(i) + 10}, pen);
    }
  }
  label_axis(canvas, axis, x, bottom);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto& [series, estimate, figure] = rows[i];
    const double y = layout.middle(i);
    const Pen pen = Pen::series(series.style);
    layout.label(canvas, y, series.label,
                 x.pixels.high - x.pixels.low - Canvas::width_of(figure) - 6);
    canvas.text({layout.narrow ? x.pixels.high : width, layout.narrow ? y - kLineHeight : y},
                figure, kInk, Anchor::kEnd);
    const double value = x.at(estimate.value);
    if (bars) {
      canvas.box({std::min(x.at(0), value), y - 9}, {std::abs(value - x.at(0)), 18}, pen,
                 series.ceiling ? 0.15 : 0.4);
    }
    const Interval ends{x.at(drawn_interval(estimate).low), x.at(drawn_interval(estimate).high)};
    canvas.line({ends.low, y}, {ends.high, y}, pen, 2, series.ceiling);
    for (const double end : {ends.low, ends.high}) canvas.line({end, y - 5}, {end, y + 5}, pen, 2);
    canvas.marker({value, y}, series.style, series.ceiling);
  }
  return canvas.svg({width, bottom + kAxisHeight}, axis.label);
}

std::string ShareChart::draw(double width) const {
  Canvas canvas;
  // Each part has a letter, so that colour is not the only key.
  const auto letter = [](std::size_t part) {
    return std::string(1, static_cast<char>('A' + part));
  };
  Point key{0, kLineHeight / 2};
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const std::string label = Canvas::fitted(parts[part], width - 2 * kPad);
    const double length = 2 * kPad + Canvas::width_of(label);
    if (key.x + length > width) key = {0, key.y + kLineHeight + 2};
    canvas.box({key.x, key.y - 9}, {18, 18}, Pen::part(part));
    canvas.text({key.x + 9, key.y}, letter(part), kGround, Anchor::kMiddle);
    canvas.text({key.x + 2 * kPad, key.y}, label, kInk);
    key.x += length + kPad;
  }
  const double top = key.y + kLineHeight;

  double longest = 0;
  for (const Row& row : rows) longest = std::max(longest, Canvas::width_of(row.label));
  const RowLayout layout(width, longest, 0);
  const double room = layout.plot.high - layout.plot.low;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double y = top + layout.middle(i);
    layout.label(canvas, y, rows[i].label, room);
    double x = layout.plot.low;
    for (std::size_t part = 0; part < parts.size(); ++part) {
      const double length = rows[i].shares[part] * room;
      canvas.box({x, y - 11}, {length > 2 ? length - 1 : length, 22}, Pen::part(part));
      const std::string share = fmt::format(" {:.0f}%", 100 * rows[i].shares[part]);
      std::string text = parts[part] + share;
      if (Canvas::width_of(text) + 6 > length) text = letter(part) + share;
      if (Canvas::width_of(text) + 6 > length) text = letter(part);
      if (length > kPad) canvas.text({x + length / 2, y}, text, kGround, Anchor::kMiddle);
      x += length;
    }
  }
  return canvas.svg({width, top + layout.step * real(rows.size())}, title);
}

std::string LevelChart::draw(double width) const {
  Canvas canvas;
  std::vector<Series> keys;
  std::optional<Interval> data;
  if (axis.rate) data = Interval{};
  for (const Line& line : lines) {
    keys.push_back(line.series);
    for (const auto& point : line.points) {
      if (point) data = stretched(data.value_or(drawn_interval(*point)), drawn_interval(*point));
    }
  }
  const Point corner{width, draw_legend(canvas, keys, width)};
  const bool numbers = std::ranges::all_of(
      levels, [](const auto& level) { return parse_number(level).has_value(); });
  const double height = (numbers ? draw_numbered_levels : draw_named_levels)(
      canvas, *this, data.value_or(Interval{}), corner);
  return canvas.svg({width, height}, fmt::format("{} by {}", axis.label, option));
}

std::function<std::size_t(double)> Histograms::make_bins(Interval range, bool whole_numbers) {
  constexpr int kMostBins = 31;
  std::vector<double> starts;
  if (whole_numbers && range.high - range.low < kMostBins) {
    for (int i = 0; range.low + i <= range.high; ++i) starts.push_back(range.low + i);
  } else {
    starts = Scale::covering(range, kMostBins - 1).ticks;
  }
  bins.clear();
  for (const double start : starts) bins.push_back(fmt::format("{:g}", start));
  return [starts](double value) {
    const auto after = std::ranges::upper_bound(starts, value) - starts.begin();
    return static_cast<std::size_t>(std::max<std::ptrdiff_t>(after, 1) - 1);
  };
}

std::string Histograms::draw(double width) const {
  constexpr double kPanelHeight = 132;
  constexpr double kBarHeight = 64;
  constexpr double kGutter = 24;
  const std::size_t fit = (is_narrow(width) ? 2 : 4) / (bins.size() > 6 ? 2 : 1);
  const std::size_t columns = std::min(fit, panels.size());
  const double panel_width = (width + kGutter) / real(columns) - kGutter;
  const double slot = panel_width / real(bins.size());
  double tallest = 0;
  for (const Panel& panel : panels) tallest = std::max(tallest, std::ranges::max(panel.shares));
  double longest = 0;
  for (const std::string& bin : bins) longest = std::max(longest, Canvas::width_of(bin));
  std::size_t every = 1;
  for (const std::size_t step : {2, 5, 10})
    every = slot * real(every) < longest + kPad ? step : every;

  Canvas canvas;
  for (std::size_t n = 0; n < panels.size(); ++n) {
    const auto& [series, shares] = panels[n];
    const std::size_t row = n / columns;
    const Point corner{real(n % columns) * (panel_width + kGutter), real(row) * kPanelHeight};
    const double base = corner.y + 2 * kLineHeight + kBarHeight;
    canvas.text({corner.x, corner.y + 10}, Canvas::fitted(series.label, panel_width), kInk);
    canvas.line({corner.x, base}, {corner.x + panel_width, base}, kMuted);
    const double peak = std::ranges::max(shares);
    for (std::size_t bin = 0, peaks = 0; bin < bins.size(); ++bin) {
      const double x = corner.x + slot * (real(bin) + 0.5);
      const double height = shares[bin] > 0 ? std::max(1.0, kBarHeight * shares[bin] / tallest) : 0;
      const auto say = [&](double y, const std::string& text) {
        const double half = Canvas::width_of(text) / 2 + 1;
        canvas.text({std::clamp(x, half, width - half), y}, text, kMuted, Anchor::kMiddle);
      };
      canvas.box({x - 0.42 * slot, base - height}, {0.84 * slot, height}, Pen::series(series.style),
                 series.ceiling ? 0.4 : 0.85);
      if (bin % every == 0) say(base + 11, bins[bin]);
      if (slot > 27 ? shares[bin] >= 0.005 : shares[bin] == peak && peaks++ == 0) {
        say(base - height - 9, fmt::format("{:.0f}%", 100 * shares[bin]));
      }
    }
  }
  const double bottom = kPanelHeight * std::ceil(real(panels.size()) / real(columns));
  canvas.text({width / 2, bottom + 6}, label, kMuted, Anchor::kMiddle);
  return canvas.svg({width, bottom + 18}, "Share of games by " + lower_case(label));
}

}  // namespace kibitz::lab
