#include <algorithm>

#include "games/towers/towers.hpp"

namespace kibitz::towers {

Towers::Towers(const Options& options)
    : variant_(options),
      cells_(grid().cells()),
      path_length_(variant_.fixed_map ? static_cast<int>(variant_.fixed_map->path.size())
                                      : grid().width + grid().height - 1),
      longest_reach_(std::max(numbers(Unit::kMelee).range, numbers(Unit::kRanged).range)),
      orders_(action_count()) {
  for (const Unit unit : kUnits) {
    if (is_soldier(unit)) {
      orders_[spawn(unit)].unit = unit;
      continue;
    }
    orders_[build(unit, -1, -1)].unit = unit;
    for (std::uint8_t y = 0; y < grid().height; ++y) {
      for (std::uint8_t x = 0; x < grid().width; ++x) orders_[build(unit, x, y)] = {unit, {{x, y}}};
    }
  }
}

Action Towers::build(Unit building, std::int64_t x, std::int64_t y) const {
  if (!grid().contains(x, y)) return building == Unit::kFarm ? kFarmOutside : kTurretOutside;
  return build(building, static_cast<int>(y * grid().width + x));
}

template <class List>
void Towers::list_spawns(const State& state, Seat side, List& moves) const {
  moves.push_back(kWait);
  const bool melee = state.sides[side].gold >= numbers(Unit::kMelee).cost;
  const bool ranged = state.sides[side].gold >= numbers(Unit::kRanged).cost;
  if (!(melee || ranged) || !home_clears(state, side)) return;
  if (melee) moves.push_back(kSpawnMelee);
  if (ranged) moves.push_back(kSpawnRanged);
}

void Towers::legal(const State& state, Seat side, Moves& moves) const {
  moves.clear();
  list_spawns(state, side, moves);
  for (const Unit building : {Unit::kTurret, Unit::kFarm}) {
    if (state.sides[side].gold < variant_.gold_needed[building]) continue;
    for (int word = 0; word < CellSet::words_for(grid()); ++word) {
      const Action first = build(building, word * CellSet::kWordBits);
      for (const int bit : BitSet<int>::from_word(state.free.words[word])) {
        moves.push_back(first + bit);
      }
    }
  }
}

Action Towers::random_move(const State& state, Seat side, Rng& rng) const {
  FixedList<Action, 3> spawns;
  list_spawns(state, side, spawns);
  const bool turret = state.sides[side].gold >= numbers(Unit::kTurret).cost;
  const bool farm = state.sides[side].gold >= variant_.gold_needed[Unit::kFarm];
  if (!turret && !farm) return rng.pick(spawns);
  int room = 0;
  for (int word = 0; word < CellSet::words_for(grid()); ++word) {
    room += std::popcount(state.free.words[word]);
  }
  const std::size_t pick = rng.below(spawns.size() + (turret && farm ? 2 * room : room));
  if (pick < spawns.size()) return spawns[pick];
  auto rank = static_cast<int>(pick - spawns.size());
  const Unit building = turret && rank < room ? Unit::kTurret : Unit::kFarm;
  if (rank >= room) rank -= room;
  int word = 0;
  while (rank >= std::popcount(state.free.words[word])) {
    rank -= std::popcount(state.free.words[word++]);
  }
  std::uint64_t cells = state.free.words[word];
  for (; rank > 0; --rank) cells &= cells - 1;
  return build(building, word * CellSet::kWordBits + std::countr_zero(cells));
}

}  // namespace kibitz::towers
