#include <algorithm>

#include "games/towers/rules/arena_combat.hpp"
#include "games/towers/towers.hpp"

namespace kibitz::towers {
namespace {

// kStrips[reach][x]: the columns at most `reach` from column x.
constexpr auto kStrips = [] {
  std::array<std::array<std::uint64_t, kMaxSize>, kMaxSize> strips{};
  for (int reach = 0; reach < kMaxSize; ++reach) {
    for (int x = 0; x < kMaxSize; ++x) {
      strips[reach][x] =
          (BitSet<int>::below(x + reach + 1) - BitSet<int>::below(std::max(0, x - reach))).word();
    }
  }
  return strips;
}();

std::uint64_t strip(int middle, int reach) {
  return kStrips[std::min(reach, kMaxSize - 1)][middle];
}

std::size_t free_cells(const State& state, Grid grid) {
  std::size_t count = 0;
  for (int word = 0; word < CellSet::words_for(grid); ++word) {
    count += static_cast<std::size_t>(std::popcount(state.free.words[word]));
  }
  return count;
}

void copy_army(Army& to, const Army& from) {
  std::ranges::copy(from, to.begin());
  to.resize(from.size());
}

}  // namespace

State Towers::start(Chance& chance) const {
  State state;
  if (!variant_.fixed_map) state.map.generate(grid(), variant_.obstacles, chance);
  for (int word = 0; word < CellSet::words_for(grid()); ++word) {
    const auto on_grid = BitSet<int>::below(cells_ - word * CellSet::kWordBits);
    state.free.words[word] = on_grid.word() & ~obstacles(state).words[word];
  }
  for (const Cell cell : path(state)) state.free.erase(grid().number(cell));
  for (Side& side : state.sides) {
    side.gold = variant_.gold;
    side.income = variant_.income;
  }
  return state;
}

inline bool Towers::in_contact(const State& state) const {
  const Army& left = state.sides[kLeft].soldiers;
  const Army& right = state.sides[kRight].soldiers;
  return !left.empty() && !right.empty() &&
         path_length_ - 1 - left[0].steps - right[0].steps <= longest_reach_;
}

inline void Towers::strike(Army& army, Army& enemies) const {
  for (Soldier& soldier : army) {
    const int ahead = path_length_ - 1 - soldier.steps;
    if (ahead - enemies[0].steps > longest_reach_) break;
    // The nearest is the enemy's front, unless the armies were set up past each other.
    const auto gap = [&](const Soldier* enemy) { return std::abs(ahead - enemy->steps); };
    Soldier* target = enemies.begin();
    while (target->steps > ahead && target + 1 != enemies.end() && gap(target + 1) < gap(target)) {
      ++target;
    }
    const UnitNumbers& kind = numbers(soldier.kind);
    if (gap(target) > kind.range) continue;
    target->hp -= kind.damage;
    soldier.attacked = true;
  }
}

// Each enemy in turn, front first, draws the fire of all the turrets around it that have not fired.
inline void Towers::shoot(const State& state, Seat side, Army& enemies) const {
  const Side& owner = state.sides[side];
  if (owner.turret_rows.empty() || enemies.empty()) return;
  const int range = numbers(Unit::kTurret).range;
  const int damage = numbers(Unit::kTurret).damage;
  const std::span<const Cell> cells = path(state);
  std::array<std::uint64_t, kMaxSize> loaded;
  std::uint64_t loaded_rows = owner.turret_rows.word();
  for (const int y : owner.turret_rows) loaded[y] = owner.turrets[y];
  for (Soldier& enemy : enemies) {
    const Cell at = cells[position(enemy_of(side), enemy.steps)];
    int shots = 0;
    for (const int y : BitSet<int>::from_word(loaded_rows & strip(at.y, range))) {
      const std::uint64_t firing = loaded[y] & strip(at.x, range - std::abs(y - at.y));
      shots += std::popcount(firing);
      loaded[y] ^= firing;
      loaded_rows ^= static_cast<std::uint64_t>(loaded[y] == 0) << y;
    }
    enemy.hp -= shots * damage;
    if (loaded_rows == 0) break;
  }
}

// Movement and removal. True if a soldier got through.
inline bool Towers::march(Army& army) const {
  const int length = path_length_;
  int taken = -1;
  bool gone = false;
  for (Soldier& soldier : army) {
    const int next = soldier.steps + 1;
    taken = soldier.attacked || next == taken ? next - 1 : next;
    soldier.steps = static_cast<std::int16_t>(taken);
    soldier.attacked = false;
    gone |= soldier.hp <= 0;
  }
  const bool arrived = !army.empty() && army[0].steps == length;
  if (!gone && !arrived) return false;
  const bool through = arrived && army[0].hp > 0;
  const Soldier* end = std::remove_if(army.begin(), army.end(), [&](const Soldier& soldier) {
    return soldier.hp <= 0 || soldier.steps == length;
  });
  army.resize(end - army.begin());
  return through;
}

inline std::array<bool, 2> Towers::combat(State& state) const {
  Army& left = state.sides[kLeft].soldiers;
  Army& right = state.sides[kRight].soldiers;
  if (variant_.arena_turns) return arena_combat(*this, state, left, right);
  // 2 and 3. Damage changes nobody's target, so each hit lands as soon as it is aimed.
  if (in_contact(state)) {
    strike(left, right);
    strike(right, left);
  }
  shoot(state, kLeft, right);
  shoot(state, kRight, left);
  // 4 and 5. Movement and removal.
  return {march(left), march(right)};
}

void Towers::fight(State& state) const {
  // 1. Income.
  for (Side& side : state.sides) {
    side.income = (variant_.growing_income ? side.income : variant_.income) +
                  std::int64_t{variant_.farm_income} * side.bought[Unit::kFarm];
  }
  const auto [left_through, right_through] = combat(state);
  if (left_through) state.result = right_through ? Code::kTie : Code::kLeftWin;
  if (right_through && !left_through) state.result = Code::kRightWin;
}

inline Code Towers::check(const State& state, Seat side, Action action) const {
  const Order& wanted = order(action);
  if (!wanted.unit) return action == kWait ? Code::kOk : Code::kWrongAction;
  const Side& buyer = state.sides[side];
  if (buyer.gold < variant_.gold_needed[*wanted.unit]) return Code::kNotEnoughGold;
  if (is_soldier(*wanted.unit)) return has_room(buyer.soldiers) ? Code::kOk : Code::kTooManyTroops;
  const bool free = wanted.cell && state.free.contains(grid().number(*wanted.cell));
  return free ? Code::kOk : Code::kWrongBuildPlace;
}

inline void Towers::buy(State& state, Seat side, const Order& order) const {
  const Unit unit = *order.unit;
  Side& buyer = state.sides[side];
  if (is_soldier(unit)) {
    const int id = buyer.bought[Unit::kMelee] + buyer.bought[Unit::kRanged];
    buyer.soldiers.push_back({id, numbers(unit).hp, 0, unit, false});
  } else {
    const Cell cell = *order.cell;
    state.free.erase(grid().number(cell));
    state.buildings.push_back({cell, side, unit});
    if (unit == Unit::kTurret) {
      buyer.turret_rows.insert(cell.y);
      buyer.turrets[cell.y] |= std::uint64_t{1} << cell.x;
    }
  }
  buyer.gold -= numbers(unit).cost;
  ++buyer.bought[unit];
}

void Towers::spend(State& state, Action left, Action right) const {
  // 6. Both moves are checked before either is carried out.
  Code left_code = check(state, kLeft, left);
  Code right_code = check(state, kRight, right);
  if (left >= kFirstBuild && order(left).cell == order(right).cell) {
    // Bot Arena's program refuses only two turrets, and does so before any other check. Other
    // buildings share the cell, as long as the list keeps a place for each free one.
    const bool shared =
        variant_.arena_turns && state.buildings.size() + free_cells(state, grid()) < kMaxCells;
    const bool refused = shared ? left == right && order(left).unit == Unit::kTurret
                                : left_code == Code::kOk && right_code == Code::kOk;
    if (refused) left_code = right_code = Code::kSameBuildPlace;
  }
  if (left != kWait && left_code == Code::kOk) buy(state, kLeft, order(left));
  if (right != kWait && right_code == Code::kOk) buy(state, kRight, order(right));
  state.sides[kLeft].code = left_code;
  state.sides[kRight].code = right_code;
  // 7. Gold.
  for (Side& side : state.sides) side.gold += side.income;
  ++state.turn;
}

std::array<Code, 2> Towers::update(State& state, Action left, Action right) const {
  if (state.result == Code::kOk) {
    fight(state);
    spend(state, left, right);
  }
  // 8. The result replaces the codes.
  if (state.result != Code::kOk) return {state.result, state.result};
  return {state.sides[kLeft].code, state.sides[kRight].code};
}

bool Towers::home_clears(const State& state, Seat side) const {
  const Army& now = state.sides[side].soldiers;
  if (has_room(now) || (!now.full() && !in_contact(state))) return true;
  Army army;
  Army enemies;
  copy_army(army, now);
  copy_army(enemies, state.sides[enemy_of(side)].soldiers);
  if (variant_.arena_turns) {
    arena_combat(*this, state, side == kLeft ? army : enemies, side == kLeft ? enemies : army);
    return has_room(army);
  }
  if (in_contact(state)) {
    strike(army, enemies);
    strike(enemies, army);
  }
  shoot(state, enemy_of(side), army);
  std::ignore = march(army);
  return has_room(army);
}

void Towers::rewind(State& state, const State& earlier) const {
  state.turn = earlier.turn;
  state.result = earlier.result;
  for (const Seat seat : kSides) {
    Side& side = state.sides[seat];
    const Side& was = earlier.sides[seat];
    side.gold = was.gold;
    side.income = was.income;
    side.bought = was.bought;
    side.code = was.code;
    for (const int y : side.turret_rows) side.turrets[y] = was.turrets[y];
    side.turret_rows = was.turret_rows;
    copy_army(side.soldiers, was.soldiers);
  }
  while (state.buildings.size() > earlier.buildings.size()) {
    state.free.insert(grid().number(state.buildings.back().cell));
    state.buildings.pop_back();
  }
}

}  // namespace kibitz::towers
