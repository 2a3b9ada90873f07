#include <algorithm>
#include <cmath>

#include "base/words.hpp"
#include "report/charts/chart_parts.hpp"

namespace kibitz::lab {
namespace {

// Puts each label at the nearest place beside its dot that is still free.
class LabelPlacer {
 public:
  LabelPlacer(Interval across, Interval down) : across_(across), down_(down) {}

  void avoid(Point dot) { taken_.push_back({{dot.x - 6, dot.x + 6}, {dot.y - 6, dot.y + 6}}); }

  void place(Canvas& canvas, Point dot, const Series& series) {
    constexpr int kMostShifts = 30;
    constexpr double kHalf = 7;
    const std::string text = Canvas::fitted(series.label, (across_.high - across_.low) / 2 - kPad);
    const double length = Canvas::width_of(text);
    for (int shift = 0; shift < kMostShifts; ++shift) {
      const int lines = shift % 2 == 0 ? shift / 2 : -(shift + 1) / 2;
      const double y = dot.y + lines * (2 * kHalf + 1);
      for (const double side : {1, -1}) {
        const double near = dot.x + side * 10;
        const Area area{stretched({near, near}, {near + side * length, near + side * length}),
                        {y - kHalf, y + kHalf}};
        if (!is_free(area)) continue;
        taken_.push_back(area);
        const Pen pen = Pen::series(series.style);
        if (std::abs(lines) > 1) canvas.line(dot, {near - side * 2, y}, pen, 0.5);
        return canvas.text({near, y}, text, pen, side > 0 ? Anchor::kStart : Anchor::kEnd);
      }
    }
  }

 private:
  struct Area {
    Interval x;
    Interval y;
  };

  [[nodiscard]] bool is_free(const Area& area) const {
    const auto meet = [](Interval a, Interval b) { return a.low < b.high && b.low < a.high; };
    return area.x.low >= across_.low && area.x.high <= across_.high && area.y.low >= down_.low &&
           area.y.high <= down_.high && std::ranges::none_of(taken_, [&](const Area& other) {
             return meet(area.x, other.x) && meet(area.y, other.y);
           });
  }

  Interval across_;
  Interval down_;
  std::vector<Area> taken_;
};

// Each family from cheap to dear. With too many dots to tell apart, a family shares one style, and
// one label at its dearest dot.
std::vector<std::vector<CostChart::Dot>> families_of(const std::vector<CostChart::Dot>& dots) {
  std::vector<std::vector<CostChart::Dot>> families;
  for (const CostChart::Dot& dot : dots) {
    const auto found = std::ranges::find(families, dot.family,
                                         [](const auto& family) { return family[0].family; });
    (found == families.end() ? families.emplace_back() : *found).push_back(dot);
  }
  for (std::size_t style = 0; style < families.size(); ++style) {
    std::vector<CostChart::Dot>& family = families[style];
    std::ranges::stable_sort(family, {}, &CostChart::Dot::seconds);
    if (dots.size() <= kSeriesStyles) continue;
    for (CostChart::Dot& dot : family) {
      dot.series.style = style;
      if (family.size() > 1) dot.series.label = &dot == &family.back() ? dot.family : "";
    }
  }
  return families;
}

}  // namespace

std::string CostChart::draw(double width) const {
  constexpr double kHeight = 340;
  const auto decade = [](const Dot& dot) { return std::log10(std::max(dot.seconds, 1e-6)); };
  Interval data{};
  Interval decades{decade(dots[0]), decade(dots[0])};
  for (const Dot& dot : dots) {
    data = stretched(data, drawn_interval(dot.estimate));
    decades = stretched(decades, {decade(dot), decade(dot)});
  }
  const Interval across{46, width - 24};
  const double bottom = kHeight - kAxisHeight;
  Canvas canvas;
  const Scale y = draw_value_axis(canvas, axis, data, across, {0, bottom});
  const Scale x{{std::floor(decades.low), std::floor(decades.high) + 1}, across};
  const auto steps = static_cast<int>(x.values.high - x.values.low);
  for (int i = 0; i <= steps; i += is_narrow(width) && steps > 4 ? 2 : 1) {
    const double at = x.at(x.values.low + i);
    canvas.line({at, y.pixels.high}, {at, bottom}, kGrid);
    canvas.text({at, bottom + 16}, duration(std::pow(10, x.values.low + i)), kMuted,
                Anchor::kMiddle);
  }
  canvas.text({(across.low + across.high) / 2, bottom + 35}, "CPU time a game (log scale)", kMuted,
              Anchor::kMiddle);

  const auto place = [&](const Dot& dot) {
    return Point{x.at(decade(dot)), y.at(dot.estimate.value)};
  };
  const std::vector<std::vector<Dot>> families = families_of(dots);
  LabelPlacer labels({across.low, width}, {kLineHeight, bottom + 1});
  for (const std::vector<Dot>& family : families) {
    for (std::size_t i = 0; i < family.size(); ++i) {
      const Dot& dot = family[i];
      if (i > 0)
        canvas.line(place(family[i - 1]), place(dot), Pen::series(dot.series.style), 1, true);
      draw_dot(canvas, place(dot).x, y, dot.estimate, dot.series);
      labels.avoid(place(dot));
    }
  }
  for (const std::vector<Dot>& family : families) {
    for (const Dot& dot : family) {
      if (!dot.series.label.empty()) labels.place(canvas, place(dot), dot.series);
    }
  }
  return canvas.svg({width, kHeight}, axis.label + " against CPU time");
}

}  // namespace kibitz::lab
