#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "core/game.hpp"
#include "games/towers/rules/map.hpp"

namespace kibitz::towers {

inline constexpr Seat kLeft = 0;
inline constexpr Seat kRight = 1;
inline constexpr std::array<Seat, 2> kSides = {kLeft, kRight};
inline constexpr std::array<std::string_view, 2> kSideNames = {"left", "right"};

constexpr Seat enemy_of(Seat side) { return side ^ 1; }

// Only a hand-made path is long enough to hold more, and it takes as many turns to send them.
inline constexpr int kMaxSoldiers = 512;

// What gold buys. The first two are soldiers, the others buildings.
enum class Unit : std::uint8_t { kMelee, kRanged, kTurret, kFarm };
inline constexpr std::array kUnits = {Unit::kMelee, Unit::kRanged, Unit::kTurret, Unit::kFarm};

template <class T>
struct ByUnit {
  constexpr T& operator[](Unit unit) { return items[static_cast<int>(unit)]; }
  constexpr const T& operator[](Unit unit) const { return items[static_cast<int>(unit)]; }

  std::array<T, kUnits.size()> items{};
};

inline constexpr ByUnit<std::string_view> kUnitNames = {{"melee", "ranged", "turret", "farm"}};

constexpr bool is_soldier(Unit unit) { return unit <= Unit::kRanged; }

// The answer to a move (up to 0), or the result of the game (above 0).
enum class Code : std::int8_t {
  kTooManyTroops = -5,
  kWrongBuildPlace,
  kSameBuildPlace,
  kWrongAction,
  kNotEnoughGold,
  kOk,
  kLeftWin,
  kRightWin,
  kTie,
};

std::string_view code_text(Code code);

struct Soldier {
  std::int32_t id;
  std::int32_t hp;
  // Counted from its own home, so that the rules read the same for both sides.
  std::int16_t steps;
  Unit kind;
  // Set and cleared within a turn.
  bool attacked;
};

struct Building {
  Cell cell;
  Seat side;
  Unit kind;
};

using Army = FixedList<Soldier, kMaxSoldiers>;

// Whether another soldier can join at home.
inline bool has_room(const Army& army) {
  return army.empty() || (army.back().steps > 0 && !army.full());
}

struct Side {
  std::int64_t gold = 0;
  std::int64_t income = 0;
  ByUnit<std::int32_t> bought;
  // The answer to its last move.
  Code code = Code::kOk;
  // The rows that have turrets, and the turrets' columns in each.
  BitSet<int> turret_rows;
  std::array<std::uint64_t, kMaxSize> turrets{};
  // Front first.
  Army soldiers;
};

// Sized for the largest map, and mostly unused: search goes back with Towers::rewind, not by copy.
struct State {
  // Turns played.
  std::int32_t turn = 0;
  // kOk until a soldier gets through.
  Code result = Code::kOk;
  std::array<Side, 2> sides;
  CellSet free;
  // Unused when the map comes from a file.
  RandomMap map;
  // Oldest first. A building's id is the number of earlier ones of its side and kind.
  FixedList<Building, kMaxCells> buildings;
};
static_assert(std::is_trivially_copyable_v<State>);

// Nothing is hidden, and a move enters the state only when both sides have chosen.
struct View {
  State state;
};

}  // namespace kibitz::towers
