#include "games/towers/rules/arena_combat.hpp"

#include <algorithm>
#include <cstdlib>

namespace kibitz::towers {
namespace {

class ArenaCombat {
 public:
  ArenaCombat(const Towers& game, const State& state, Army& left, Army& right,
              std::vector<Hit>* hits)
      : game_(game), state_(state), armies_{&left, &right}, hits_(hits) {}

  // Only once the fronts touch, only the unbroken file behind the front, and only at the other's.
  void strike(Seat side) {
    Army& army = *armies_[side];
    const Army& enemies = *armies_[enemy_of(side)];
    if (army.empty() || enemies.empty()) return;
    const auto gap = [&](const Soldier& soldier) {
      return std::abs(game_.path_length() - 1 - soldier.steps - enemies[0].steps);
    };
    if (gap(army[0]) > 1) return;
    int next_in_file = army[0].steps;
    for (Soldier& soldier : army) {
      if (soldier.steps != next_in_file--) break;
      if (gap(soldier) > game_.numbers(soldier.kind).range) continue;
      soldier.attacked = true;
      hit({enemy_of(side), 0, soldier.kind, cell_of(side, soldier)});
    }
  }

  void move(Seat side) {
    int taken = -1;
    for (Soldier& soldier : *armies_[side]) {
      if (!soldier.attacked && soldier.steps + 1 != taken) ++soldier.steps;
      taken = soldier.steps;
      soldier.attacked = false;
    }
  }

  // After the move. No turret fires at an army whose front has left the path.
  void take_fire(Seat side) {
    const Army& army = *armies_[side];
    if (army.empty() || arrived(army[0])) return;
    for (const Building& building : state_.buildings) {
      if (building.side == side || building.kind != Unit::kTurret) continue;
      const Soldier* victim = std::ranges::find_if(army, [&](const Soldier& soldier) {
        return distance(cell_of(side, soldier), building.cell) <=
               game_.numbers(Unit::kTurret).range;
      });
      if (victim == army.end()) continue;
      hit({side, static_cast<std::size_t>(victim - army.begin()), Unit::kTurret, building.cell});
    }
  }

  // True if a survivor has got through.
  bool clear(Seat side) {
    Army& army = *armies_[side];
    const bool through = !army.empty() && arrived(army[0]) && army[0].hp > 0;
    const auto gone = [&](const Soldier& soldier) { return soldier.hp <= 0 || arrived(soldier); };
    army.resize(std::remove_if(army.begin(), army.end(), gone) - army.begin());
    return through;
  }

 private:
  [[nodiscard]] bool arrived(const Soldier& soldier) const {
    return soldier.steps == game_.path_length();
  }
  [[nodiscard]] Cell cell_of(Seat side, const Soldier& soldier) const {
    return game_.path(state_)[game_.position(side, soldier.steps)];
  }
  void hit(const Hit& blow) {
    (*armies_[blow.side])[blow.victim].hp -= game_.numbers(blow.attacker).damage;
    if (hits_ != nullptr) hits_->push_back(blow);
  }

  const Towers& game_;
  const State& state_;
  std::array<Army*, 2> armies_;
  std::vector<Hit>* hits_;
};

}  // namespace

std::array<bool, 2> arena_combat(const Towers& game, const State& state, Army& left, Army& right,
                                 std::vector<Hit>* hits) {
  ArenaCombat combat(game, state, left, right, hits);
  for (const Seat side : kSides) combat.strike(side);
  for (const Seat side : kSides) combat.move(side);
  for (const Seat side : kSides) combat.take_fire(side);
  return {combat.clear(kLeft), combat.clear(kRight)};
}

}  // namespace kibitz::towers
