#include "lab/design/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace kibitz::lab {

Sweep sweep_of(const Setting& setting) {
  if (setting.value.find_first_of("\n;") != std::string::npos)
    return {setting.key, {setting.value}};
  return {setting.key, split(setting.value, ',')};
}

double combination_count(const std::vector<Sweep>& sweeps) {
  double count = 1;
  for (const Sweep& sweep : sweeps) count *= static_cast<double>(sweep.values.size());
  return count;
}

std::vector<Settings> combinations(const GameInfo& game, const std::vector<Sweep>& sweeps) {
  if (combination_count(sweeps) > kMaxCells) {
    throw InputError(fmt::format("the options may have {} combinations", kMaxCells));
  }
  std::vector<Settings> all(1);
  for (const Sweep& sweep : sweeps) {
    for (const std::string& value : sweep.values) {
      const auto check = [&] { return Options(game.options, {{sweep.key, value}}); };
      sweep.place.empty() ? check() : at_place(sweep.place, check);
    }
    std::vector<Settings> longer;
    for (const Settings& start : all) {
      for (const std::string& value : sweep.values) {
        longer.emplace_back(start).push_back({sweep.key, value});
      }
    }
    all = std::move(longer);
  }
  return all;
}

std::vector<std::shared_ptr<const Rules>> swept_rules(const GameType& game, const Settings& given) {
  std::vector<Sweep> sweeps;
  std::ranges::transform(given, std::back_inserter(sweeps), sweep_of);
  const std::vector<Settings> all = combinations(game.info(), sweeps);
  std::vector<std::shared_ptr<const Rules>> rules;
  rules.reserve(all.size());
  for (const Settings& settings : all) rules.push_back(game.rules(settings));
  return rules;
}

}  // namespace kibitz::lab
