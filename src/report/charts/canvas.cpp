#include "report/charts/canvas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/words.hpp"
#include "report/table.hpp"

namespace kibitz::lab {
namespace {

constexpr double kLetterWidth = 8.1;

std::string pen_attributes(Pen pen) {
  return fmt::format(R"(class="{}" color="{}")", pen.name, pen.colour);
}

}  // namespace

Pen Pen::series(std::size_t index) {
  constexpr std::array<Pen, kSeriesStyles> kPens = {{{"s0", "#0b6fb8"},
                                                     {"s1", "#c9540a"},
                                                     {"s2", "#0a8362"},
                                                     {"s3", "#a8468f"},
                                                     {"s4", "#8a6d00"},
                                                     {"s5", "#5b52c7"},
                                                     {"s6", "#b32d3e"},
                                                     {"s7", "#647080"}}};
  return kPens[index % kSeriesStyles];
}

Pen Pen::part(std::size_t index) {
  constexpr std::array<Pen, 6> kPens = {{{"p0", "#17705f"},
                                         {"p1", "#9c3b34"},
                                         {"p2", "#59636f"},
                                         {"p3", "#96640f"},
                                         {"p4", "#5d4a7e"},
                                         {"p5", "#34485e"}}};
  return kPens[index % kPens.size()];
}

Scale Scale::hugging(Interval data, int steps) {
  Scale scale = covering(data, steps);
  if (!(data.high > data.low)) return scale;
  const double margin = (data.high - data.low) / 20;
  scale.values = {std::max(scale.values.low, data.low - margin),
                  std::min(scale.values.high, data.high + margin)};
  std::erase_if(scale.ticks,
                [&](double tick) { return tick < scale.values.low || tick > scale.values.high; });
  return scale;
}

Scale Scale::covering(Interval data, int steps) {
  if (!(data.high > data.low)) data.high = data.low + 1;
  const double rough = (data.high - data.low) / steps;
  const double power = std::pow(10, std::floor(std::log10(rough)));
  const double ratio = rough / power;
  const double step = power * (ratio > 5 ? 10 : ratio > 2 ? 5 : ratio > 1 ? 2 : 1);
  constexpr double kRounding = 1e-9;
  const double first = std::floor(data.low / step + kRounding);
  const auto count = std::max(1L, std::lround(std::ceil(data.high / step - kRounding) - first));
  Scale scale{};
  for (long i = 0; i <= count; ++i) scale.ticks.push_back((first + static_cast<double>(i)) * step);
  scale.values = {scale.ticks.front(), scale.ticks.back()};
  return scale;
}

double Canvas::width_of(std::string_view text) {
  return kLetterWidth * static_cast<double>(text_width(text));
}

std::string Canvas::fitted(std::string_view text, double width) {
  return shortened(text, static_cast<std::size_t>(std::max(3.0, width / kLetterWidth + 0.01)));
}

void Canvas::line(Point from, Point to, Pen pen, double thickness, bool dashed) {
  marks_ += fmt::format(
      R"(<path {} d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="currentColor" stroke-width="{}"{}/>)",
      pen_attributes(pen), from.x, from.y, to.x, to.y, thickness,
      dashed ? R"( stroke-dasharray="4 4")" : "");
}

void Canvas::box(Point corner, Point size, Pen pen, double opacity) {
  if (size.x <= 0 || size.y <= 0) return;
  marks_ += fmt::format(R"(<rect {} x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="2" )"
                        R"(fill="currentColor" opacity="{}"/>)",
                        pen_attributes(pen), corner.x, corner.y, size.x, size.y, opacity);
}

void Canvas::text(Point at, std::string_view words, Pen pen, Anchor anchor) {
  constexpr std::array kAnchors = {"start", "middle", "end"};
  constexpr double kToBaseline = 4.5;
  marks_ += fmt::format(
      R"(<text {} x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="currentColor">{}</text>)",
      pen_attributes(pen), at.x, at.y + kToBaseline, kAnchors[static_cast<std::size_t>(anchor)],
      escape_html(words));
}

void Canvas::marker(Point at, std::size_t series, bool hollow) {
  constexpr std::array<std::string_view, kSeriesStyles> kShapes = {
      "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z",
      "m-4-4h8v8h-8z",
      "m0-5 5 9h-10z",
      "m0-5.5 5 5.5-5 5.5-5-5.5z",
      "m0 5 5-9h-10z",
      "m-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z",
      "m5 0-9 5v-10z",
      "m-5 0 9 5v-10z"};
  marks_ += fmt::format(
      R"(<path {} d="M{:.1f} {:.1f}{}" fill="{}" stroke="currentColor" stroke-width="1.5"/>)",
      pen_attributes(Pen::series(series)), at.x, at.y, kShapes[series % kSeriesStyles],
      hollow ? "none" : "currentColor");
}

std::string Canvas::svg(Point size, std::string_view title) const {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
                     R"(viewBox="0 0 {0:.0f} {1:.0f}" role="img" font-size="13" )"
                     R"(font-family="Helvetica, Arial, sans-serif"><title>{2}</title>{3}</svg>)"
                     "\n",
                     size.x, size.y, escape_html(title), marks_);
}

}  // namespace kibitz::lab
