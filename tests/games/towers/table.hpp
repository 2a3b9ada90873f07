#pragma once

#include <string>
#include <vector>

#include "games/towers/entry.hpp"
#include "games/towers/towers.hpp"
#include "support/game_suite.hpp"

namespace kibitz::towers {

inline const Catalog& towers_catalog() {
  static const Catalog catalog = [] {
    Catalog made;
    add_to(made);
    return made;
  }();
  return catalog;
}

// `map` is the text of a map file, or empty for random maps.
inline std::shared_ptr<const Rules> rules_for(const std::string& settings,
                                              const std::string& map = "") {
  Settings all = testing::settings_from(settings);
  if (!map.empty()) all.push_back({"map", "map.json", map});
  return towers_catalog().game("towers").rules(all);
}

// Along the top row and down the last column: positions 0 to 7 are columns 0 to 7.
inline constexpr const char* kCornerMap = R"({"MAP_SIZE_X": 8, "MAP_SIZE_Y": 3,
  "path": [[0,0],[1,0],[2,0],[3,0],[4,0],[5,0],[6,0],[7,0],[7,1],[7,2]], "obstacles": [[0,2]]})";

// A game that a test sets up and plays by hand.
struct Table {
  explicit Table(const std::string& settings, const std::string& map = kCornerMap,
                 std::uint64_t seed = 1)
      : rules(rules_for(settings, map)), game(game_of<Towers>(*rules)) {
    Chance chance(seed);
    state = game.start(chance);
  }

  // Behind the side's other soldiers.
  Soldier& place(Seat side, Unit kind, int position) {
    Side& owner = state.sides[side];
    const int id = owner.bought[Unit::kMelee] + owner.bought[Unit::kRanged];
    const auto steps = static_cast<std::int16_t>(game.position(side, position));
    ++owner.bought[kind];
    owner.soldiers.push_back({id, game.numbers(kind).hp, steps, kind, false});
    return owner.soldiers.back();
  }

  // The two codes.
  std::vector<int> play(const std::string& left = "wait", const std::string& right = "wait") {
    const auto codes = game.update(state, *game.parse_move(left), *game.parse_move(right));
    return {static_cast<int>(codes[kLeft]), static_cast<int>(codes[kRight])};
  }

  // "hp@position" for each soldier, front first.
  [[nodiscard]] std::string army(Seat side) const {
    std::string text;
    for (const Soldier& soldier : state.sides[side].soldiers) {
      text += (text.empty() ? "" : " ") + std::to_string(soldier.hp) + '@' +
              std::to_string(game.position(side, soldier.steps));
    }
    return text;
  }

  std::shared_ptr<const Rules> rules;
  const Towers& game;
  State state;
};

}  // namespace kibitz::towers
