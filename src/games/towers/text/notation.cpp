#include <fmt/format.h>

#include <charconv>

#include "base/text.hpp"
#include "games/towers/towers.hpp"

namespace kibitz::towers {
namespace {

// A whole number too large to read is outside every map, as -1 is.
std::optional<std::int64_t> parse_coordinate(std::string_view word) {
  std::int64_t number = -1;
  const char* first = word.data();
  const char* last = first + word.size();
  const auto [end, error] = std::from_chars(first, last, number);
  if (error == std::errc::invalid_argument || end != last) return {};
  return number;
}

}  // namespace

std::string_view code_text(Code code) {
  constexpr std::array<std::string_view, 9> kTexts = {
      "Too many troops", "Wrong build place", "Same build place",
      "Wrong action",    "Not enough gold",   "OK",
      "Left win",        "Right win",         "Tie"};
  return kTexts[static_cast<int>(code) - static_cast<int>(Code::kTooManyTroops)];
}

std::optional<Unit> soldier_named(std::string_view name) {
  if (name == "melee" || name == "basic" || name == "swordsman") return Unit::kMelee;
  if (name == "ranged" || name == "range" || name == "archer") return Unit::kRanged;
  return {};
}

std::string Towers::move_text(Action action) const {
  if (action >= action_count()) return "";
  const auto& [unit, cell] = order(action);
  if (!unit) return action == kWait ? "wait" : "nonsense";
  if (is_soldier(*unit)) return fmt::format("spawn {}", kUnitNames[*unit]);
  if (!cell) return fmt::format("{} -1 -1", kUnitNames[*unit]);
  return fmt::format("{} {} {}", kUnitNames[*unit], cell->x, cell->y);
}

std::optional<Action> Towers::parse_move(std::string_view text) const {
  if (text == "wait") return kWait;
  const std::vector<std::string> words = split(text, ' ');
  if (words.size() == 2 && words[0] == "spawn") {
    if (const auto soldier = soldier_named(words[1])) return spawn(*soldier);
  }
  if (words.size() == 3 && (words[0] == "turret" || words[0] == "farm")) {
    const auto x = parse_coordinate(words[1]);
    const auto y = parse_coordinate(words[2]);
    if (x && y) return build(words[0] == "farm" ? Unit::kFarm : Unit::kTurret, *x, *y);
  }
  return kNonsense;
}

}  // namespace kibitz::towers
