#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "stats/statistics.hpp"

// Drawing in SVG. Colours are written out for a white ground, so a chart stands alone in a paper,
// and each mark also has a class through which the page's stylesheet recolours it.

namespace kibitz::lab {

// The number of colours and of marker shapes.
inline constexpr std::size_t kSeriesStyles = 8;

struct Point {
  double x = 0;
  double y = 0;
};

struct Pen {
  std::string_view name;
  std::string_view colour;

  static Pen series(std::size_t index);
  // For the parts of a whole, which must not be taken for series.
  static Pen part(std::size_t index);
};
inline constexpr Pen kInk{"ink", "#1b2430"};
inline constexpr Pen kMuted{"muted", "#5a6472"};
inline constexpr Pen kGrid{"grid", "#e2e5ea"};
inline constexpr Pen kGround{"ground", "#ffffff"};

enum class Anchor : std::uint8_t { kStart, kMiddle, kEnd };

// Turns values into pixels.
struct Scale {
  Interval values;
  Interval pixels{};
  std::vector<double> ticks{};

  // The smallest range of round numbers that holds `data`, in about `steps` steps.
  static Scale covering(Interval data, int steps);
  // Round ticks, but no more room than `data` needs.
  static Scale hugging(Interval data, int steps);
  [[nodiscard]] double at(double value) const {
    return pixels.low +
           (value - values.low) / (values.high - values.low) * (pixels.high - pixels.low);
  }
};

class Canvas {
 public:
  // A fair guess at the width of a line of text.
  static double width_of(std::string_view text);
  static std::string fitted(std::string_view text, double width);

  void line(Point from, Point to, Pen pen, double thickness = 1, bool dashed = false);
  void box(Point corner, Point size, Pen pen, double opacity = 1);
  // Centred on `at.y`.
  void text(Point at, std::string_view words, Pen pen, Anchor anchor = Anchor::kStart);
  // The series' own shape and colour.
  void marker(Point at, std::size_t series, bool hollow = false);

  // `title` is read out in place of the picture.
  [[nodiscard]] std::string svg(Point size, std::string_view title) const;

 private:
  std::string marks_;
};

}  // namespace kibitz::lab
