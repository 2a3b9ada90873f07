#pragma once

#include <optional>

#include "core/options.hpp"
#include "games/towers/rules/state.hpp"

namespace kibitz::towers {

enum class Ruleset : std::uint8_t { kContest, kClassic, kBalanced };

// A farm has only a cost, and a turret no hp.
struct UnitNumbers {
  int cost = 0;
  int hp = 0;
  int damage = 0;
  int range = 0;
};

// The options, settled.
struct Variant {
  explicit Variant(const Options& options);

  Ruleset ruleset;
  std::optional<FixedMap> fixed_map;
  Grid grid;
  int obstacles;
  int turn_limit;
  int gold;
  int income;
  int farm_income;
  // Each farm adds to the income again every turn.
  bool growing_income;
  // Turns go as in Bot Arena's program, where that departs from its description.
  bool arena_turns;
  ByUnit<UnitNumbers> units;
  // What a side must have in hand to buy one. It pays the cost.
  ByUnit<int> gold_needed;
};

}  // namespace kibitz::towers
