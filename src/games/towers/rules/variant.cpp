#include "games/towers/rules/variant.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "games/towers/text/map_file.hpp"
#include "games/towers/towers.hpp"

namespace kibitz::towers {
namespace {

// These keep gold within 64 bits and damage within 32 over the longest game.
constexpr double kMostTurns = 100'000;
constexpr double kMostFarmIncome = 10'000;
constexpr double kMostPoints = 100'000;
constexpr double kMostGold = 1'000'000'000;
constexpr double kLongestRange = 2 * kMaxSize;

struct NumberOption {
  const char* name;
  // By Ruleset.
  std::array<int, 3> usual;
  OptionSpec::Range range;
  const char* help;
};

// A soldier's range is at least 1, or the armies would walk through each other.
constexpr auto kNumberOptions = std::to_array<NumberOption>({
    {"width", {10, 25, 25}, {1, kMaxSize}, "Columns of a random map"},
    {"height", {6, 15, 15}, {1, kMaxSize}, "Rows of a random map"},
    {"obstacles", {15, 100, 100}, {0, kMaxCells}, "Blocked cells on a random map, if they fit"},
    {"turns", {500, 500, 500}, {1, kMostTurns}, "The game is drawn after this many"},
    {"gold", {600, 10'000, 1000}, {0, kMostGold}, "Each side's gold at the start"},
    {"income", {10, 100, 10}, {0, kMostGold}, "Gold a turn without farms"},
    {"farm_cost", {60, 100, 100}, {0, kMostGold}, "Gold for a farm"},
    {"farm_income", {2, 2, 5}, {0, kMostFarmIncome}, "What a farm adds to the income"},
    {"turret_cost", {150, 200, 200}, {0, kMostGold}, "Gold for a turret"},
    {"turret_damage", {40, 10, 10}, {0, kMostPoints}, "Of each shot"},
    {"turret_range", {3, 5, 3}, {0, kLongestRange}, "In columns plus rows"},
    {"melee_cost", {100, 100, 100}, {0, kMostGold}, "Gold for a melee soldier"},
    {"melee_hp", {400, 100, 600}, {1, kMostPoints}, "Hit points"},
    {"melee_damage", {100, 10, 100}, {0, kMostPoints}, "Of each blow"},
    {"melee_range", {1, 1, 1}, {1, kLongestRange}, "In steps along the path"},
    {"ranged_cost", {150, 150, 150}, {0, kMostGold}, "Gold for a ranged soldier"},
    {"ranged_hp", {200, 30, 300}, {1, kMostPoints}, "Hit points"},
    {"ranged_damage", {200, 10, 200}, {0, kMostPoints}, "Of each shot"},
    {"ranged_range", {3, 3, 3}, {1, kLongestRange}, "In steps along the path"},
});

std::vector<std::string> ruleset_names() { return {"contest", "classic", "balanced", "arena"}; }

bool is_arena(const Options& options) { return options.text("rules") == "arena"; }

Ruleset chosen_ruleset(const Options& options) {
  if (is_arena(options)) return Ruleset::kBalanced;
  return static_cast<Ruleset>(require_name("rules", options.text("rules"), ruleset_names()));
}

std::optional<FixedMap> load_map(const Options& options) {
  if (options.text("map").empty()) return {};
  return at_place(printable(options.text("map")),
                  [&] { return FixedMap::from_json(decode_text(options.contents("map"))); });
}

// The layout of a map's file must not tell two tournaments apart.
Options with_plain_map(const Options& options, const FixedMap& map) {
  Settings given;
  for (const Setting& setting : options.settings()) {
    if (options.given(setting.key)) given.push_back(setting);
    if (setting.key == "map") given.back().contents = map_file_text(map);
  }
  return {options.specs(), given};
}

void take_size_from_map(Options& options, const char* name, int size) {
  options.set_default(name, std::to_string(size));
  if (options.integer(name) == size) return;
  throw InputError(fmt::format("{0} is {1}, but the map file's is {2}; leave {0} out", name,
                               options.integer(name), size));
}

UnitNumbers unit_numbers(const Options& options, Unit unit) {
  const auto number = [&](std::string_view what) {
    return options.integer(fmt::format("{}_{}", kUnitNames[unit], what));
  };
  if (unit == Unit::kFarm) return {.cost = number("cost")};
  return {number("cost"), is_soldier(unit) ? number("hp") : 0, number("damage"), number("range")};
}

}  // namespace

std::vector<OptionSpec> Towers::options() {
  std::vector<OptionSpec> specs = {
      OptionSpec::choice(
          "rules", "contest", ruleset_names(),
          "Picks the defaults below, which are shown for contest. classic and balanced have Bot "
          "Arena's numbers; arena is balanced with the turns of its program"),
      OptionSpec::file("map", "A JSON map in place of a random one"),
      OptionSpec::choice("income_rule", "flat", {"flat", "growing"},
                         "growing, as under classic, adds each farm's income again every turn"),
  };
  for (const NumberOption& number : kNumberOptions) {
    specs.push_back(OptionSpec::integer(number.name, number.usual[0], number.range, number.help));
  }
  return specs;
}

void Towers::complete(Options& options) {
  const std::optional<FixedMap> map = load_map(options);
  if (map) options = with_plain_map(options, *map);
  const Ruleset ruleset = chosen_ruleset(options);
  for (const NumberOption& number : kNumberOptions) {
    options.set_default(number.name, std::to_string(number.usual[static_cast<int>(ruleset)]));
  }
  if (ruleset == Ruleset::kClassic) options.set_default("income_rule", "growing");
  if (map) {
    take_size_from_map(options, "width", map->grid.width);
    take_size_from_map(options, "height", map->grid.height);
  }
}

Variant::Variant(const Options& options)
    : ruleset(chosen_ruleset(options)),
      fixed_map(load_map(options)),
      grid(fixed_map ? fixed_map->grid : Grid{options.integer("width"), options.integer("height")}),
      obstacles(options.integer("obstacles")),
      turn_limit(options.integer("turns")),
      gold(options.integer("gold")),
      income(options.integer("income")),
      farm_income(options.integer("farm_income")),
      growing_income(options.text("income_rule") == "growing"),
      arena_turns(is_arena(options)) {
  for (const Unit unit : kUnits) {
    units[unit] = unit_numbers(options, unit);
    gold_needed[unit] = units[unit].cost;
  }
  if (arena_turns) {
    gold_needed[Unit::kFarm] = std::max(units[Unit::kFarm].cost, units[Unit::kTurret].cost);
  }
}

}  // namespace kibitz::towers
