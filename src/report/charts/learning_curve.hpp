#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "lab/fit/train.hpp"

namespace kibitz::lab {

// The payoff if there is one, else the error.
std::string curve_svg(std::span<const CurvePoint> curve);

}  // namespace kibitz::lab
