#pragma once

#include <string>

#include "stats/statistics.hpp"

// Intervals as reports write them.

namespace kibitz {

std::string percent_range(Interval interval);
std::string decimal_range(Interval interval);
std::string signed_range(Interval interval, int places);

}  // namespace kibitz
