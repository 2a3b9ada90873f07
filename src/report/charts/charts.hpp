#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "stats/statistics.hpp"

// The report's charts. Each lays itself out for the width that it is given.

namespace kibitz::lab {

struct Axis {
  std::string label;
  // Values run from 0 to 1, and are shown as percentages.
  bool rate = false;
};

struct Series {
  std::string label;
  // Picks the colour and the marker's shape.
  std::size_t style = 0;
  // Drawn hollow and dashed.
  bool ceiling = false;
};

// One estimate a row, with its interval.
struct IntervalChart {
  struct Row {
    Series series;
    Estimate estimate;
    std::string figure;
  };
  Axis axis;
  // Bars from zero, rather than points beside a line at zero.
  bool bars = true;
  std::vector<Row> rows{};

  [[nodiscard]] std::string draw(double width) const;
};

// Results against CPU time, on a logarithmic axis.
struct CostChart {
  struct Dot {
    Series series;
    double seconds;
    Estimate estimate;
    // Dots of one family, such as an agent at several budgets, are joined.
    std::string family;
  };
  Axis axis;
  std::vector<Dot> dots{};

  [[nodiscard]] std::string draw(double width) const;
};

// One bar a row, split into shares.
struct ShareChart {
  struct Row {
    std::string label;
    std::vector<double> shares;
  };
  std::string title;
  std::vector<std::string> parts{};
  std::vector<Row> rows{};

  [[nodiscard]] std::string draw(double width) const;
};

// Each series at each level of an option.
struct LevelChart {
  struct Line {
    Series series;
    std::vector<std::optional<Estimate>> points;
  };
  Axis axis;
  std::string option;
  std::vector<std::string> levels{};
  std::vector<Line> lines{};

  // Numbers run across and are joined by lines; names run down the side.
  [[nodiscard]] std::string draw(double width) const;
};

// A small histogram for each series, all on the same axes.
struct Histograms {
  struct Panel {
    Series series;
    std::vector<double> shares;
  };
  std::string label;
  std::vector<std::string> bins{};
  std::vector<Panel> panels{};

  // Sets the bins to cover `range`, and gives the function from a value to its bin.
  std::function<std::size_t(double)> make_bins(Interval range, bool whole_numbers);
  [[nodiscard]] std::string draw(double width) const;
};

}  // namespace kibitz::lab
