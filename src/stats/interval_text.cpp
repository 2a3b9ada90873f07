#include "stats/interval_text.hpp"

#include <fmt/format.h>

#include "base/words.hpp"

namespace kibitz {

std::string percent_range(Interval interval) {
  std::string low = percent(interval.low);
  low.pop_back();
  return fmt::format("{}–{}", low, percent(interval.high));
}

std::string decimal_range(Interval interval) {
  if (!interval.known()) return "unknown";
  return decimal(interval.low) + (interval.low < 0 ? " to " : "–") + decimal(interval.high);
}

std::string signed_range(Interval interval, int places) {
  if (!interval.known()) return "unknown";
  return with_sign(interval.low, places) + " to " + with_sign(interval.high, places);
}

}  // namespace kibitz
