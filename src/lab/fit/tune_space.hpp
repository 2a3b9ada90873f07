#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/catalog.hpp"

namespace kibitz::lab {

// An agent's tunable parameters as a point in which a step of one size means about as much along
// every axis: a logarithm where the range is positive, else an inverse hyperbolic sine, which acts
// like a logarithm far from zero and can cross it.
class TuneSpace {
 public:
  struct Axis {
    OptionSpec spec;
    double start = 0;
    // Where the inverse hyperbolic sine bends; 0 for a logarithm.
    double knee = 0;
  };

  // `only` names some of the tunable parameters; if empty, all are taken. Throws InputError.
  TuneSpace(const GameType& game, std::string_view spec, const std::vector<std::string>& only);

  [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }
  [[nodiscard]] std::vector<double> start() const;
  // Moves `point` inside every parameter's range.
  void confine(std::span<double> point) const;
  // Inside their ranges, and rounded as `spec_at` writes them.
  [[nodiscard]] std::vector<double> values_at(std::span<const double> point) const;
  [[nodiscard]] std::string spec_at(std::span<const double> point) const;

 private:
  std::string name_;
  // Parameters that the user gave and that are not fitted, each followed by a comma.
  std::string fixed_;
  std::vector<Axis> axes_;
};

}  // namespace kibitz::lab
