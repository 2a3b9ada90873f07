#include <fmt/format.h>
#include <fmt/ranges.h>

#include "games/towers/towers.hpp"

namespace kibitz::towers {
namespace {

constexpr std::array<ByUnit<char>, 2> kLetters = {{{{'M', 'R', 'T', 'F'}}, {{'m', 'r', 't', 'f'}}}};
constexpr std::string_view kLegend =
    "Left MRTF, right mrtf: melee, ranged, turret, farm. X both, + path, # obstacle.\n";

// One letter for each cell, by its number.
std::string cell_letters(const Towers& game, const State& state) {
  const Grid grid = game.grid();
  std::string letters(grid.cells(), '.');
  for (int cell = 0; cell < grid.cells(); ++cell) {
    if (game.obstacles(state).contains(cell)) letters[cell] = '#';
  }
  for (const Cell cell : game.path(state)) letters[grid.number(cell)] = '+';
  for (const Building& building : state.buildings) {
    letters[grid.number(building.cell)] = kLetters[building.side][building.kind];
  }
  for (const Seat side : kSides) {
    for (const Soldier& soldier : state.sides[side].soldiers) {
      char& letter = letters[grid.number(game.path(state)[game.position(side, soldier.steps)])];
      letter = letter == '+' ? kLetters[side][soldier.kind] : 'X';
    }
  }
  return letters;
}

std::string drawn_map(const Towers& game, const State& state) {
  const Grid grid = game.grid();
  const std::string letters = cell_letters(game, state);
  std::string text = "  ";
  for (int x = 0; x < grid.width; ++x) text += fmt::format("{:3}", x);
  for (int y = 0; y < grid.height; ++y) {
    const std::string_view row = std::string_view(letters).substr(y * grid.width, grid.width);
    text += fmt::format("\n{:2}  {}", y, fmt::join(row, "  "));
  }
  return text + '\n';
}

std::string side_summary(const State& state, Seat seat) {
  constexpr std::size_t kMostShown = 8;
  const Side& side = state.sides[seat];
  std::string text = fmt::format("{:5} (seat {}): gold {}, income {}", kSideNames[seat], seat,
                                 side.gold, side.income);
  if (side.code != Code::kOk) {
    text += fmt::format(", last move refused ({}, {})", static_cast<int>(side.code),
                        code_text(side.code));
  }
  for (std::size_t i = 0; i < std::min(side.soldiers.size(), kMostShown); ++i) {
    const Soldier& soldier = side.soldiers[i];
    text += fmt::format("{} {}{}", i == 0 ? "\n  hp, front first:" : "",
                        kLetters[seat][soldier.kind], soldier.hp);
  }
  if (side.soldiers.size() > kMostShown) {
    text += fmt::format(" and {} more", side.soldiers.size() - kMostShown);
  }
  return text + '\n';
}

std::string heading(const Towers& game, const State& state) {
  if (state.result != Code::kOk) {
    return fmt::format("{} on turn {}.\n", code_text(state.result), state.turn);
  }
  if (game.over(state)) return fmt::format("Drawn after {} turns.\n", state.turn);
  const auto cost = [&](Unit unit) { return game.numbers(unit).cost; };
  return fmt::format("Turn {} of {}. Costs: melee {}, ranged {}, turret {}, farm {}.\n",
                     state.turn + 1, game.variant().turn_limit, cost(Unit::kMelee),
                     cost(Unit::kRanged), cost(Unit::kTurret), cost(Unit::kFarm));
}

}  // namespace

std::string Towers::view_text(const View& view) const {
  const State& state = view.state;
  return heading(*this, state) + drawn_map(*this, state) + std::string(kLegend) +
         side_summary(state, kLeft) + side_summary(state, kRight);
}

}  // namespace kibitz::towers
