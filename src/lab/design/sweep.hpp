#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/catalog.hpp"

// Options that take several values in turn. Everything here throws InputError.

namespace kibitz::lab {

inline constexpr std::size_t kMaxCells = 50'000;

// An option, and the values that it takes in turn.
struct Sweep {
  std::string key;
  std::vector<std::string> values;
  // Where it was written, for errors. Empty for a flag.
  std::string place{};
};

// A comma list sweeps. Text of several lines or with a semicolon, such as a position, is one value.
Sweep sweep_of(const Setting& setting);

// In floating point, since it may be vast.
double combination_count(const std::vector<Sweep>& sweeps);
// Every combination of the sweeps' values, the first changing slowest.
std::vector<Settings> combinations(const GameInfo& game, const std::vector<Sweep>& sweeps);
// The rules for each combination, where a comma list sweeps an option.
std::vector<std::shared_ptr<const Rules>> swept_rules(const GameType& game, const Settings& given);

}  // namespace kibitz::lab
