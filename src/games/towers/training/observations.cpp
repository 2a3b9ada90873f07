#include "games/towers/training/observations.hpp"

#include <algorithm>

#include "core/learning/typed_batch.hpp"
#include "games/towers/towers.hpp"

namespace kibitz::towers {

// Cells are numbered as in the moves. Fields for both sides have the seat's own first.
static void write_features(const Towers& game, const View& view, Seat seat, Features& features) {
  const State& state = view.state;
  const Grid grid = game.grid();
  const int cells = grid.cells();
  const int length = game.path_length();

  float* path = features.field("path", cells);
  for (int steps = 0; steps < length; ++steps) {
    const Cell cell = game.path(state)[game.position(seat, steps)];
    path[grid.number(cell)] = static_cast<float>(steps + 1) / static_cast<float>(length);
  }
  float* obstacles = features.field("obstacles", cells);
  for (int cell = 0; cell < cells; ++cell) {
    obstacles[cell] = game.obstacles(state).contains(cell) ? 1 : 0;
  }
  float* turrets = features.field("turrets", 2 * cells);
  float* farms = features.field("farms", 2 * cells);
  for (const auto& [cell, side, kind] : state.buildings) {
    (kind == Unit::kFarm ? farms : turrets)[(side ^ seat) * cells + grid.number(cell)] = 1;
  }

  float* melee = features.field("melee", 2 * length);
  float* ranged = features.field("ranged", 2 * length);
  float* gold = features.field("gold", 2);
  float* income = features.field("income", 2);
  // Money has no upper limit. The price of a turret maps to a half.
  const auto squashed = [price = std::max(1, game.numbers(Unit::kTurret).cost)](auto amount) {
    return static_cast<float>(amount) / static_cast<float>(amount + price);
  };
  for (const Seat side : kSides) {
    const int row = side ^ seat;
    for (const Soldier& soldier : state.sides[side].soldiers) {
      const int steps = std::min<int>(soldier.steps, length - 1);
      const float health =
          static_cast<float>(soldier.hp) / static_cast<float>(game.numbers(soldier.kind).hp);
      (soldier.kind == Unit::kMelee
           ? melee
           : ranged)[row * length + (row == 0 ? steps : length - 1 - steps)] =
          std::clamp(health, 0.0F, 1.0F);
    }
    gold[row] = squashed(state.sides[side].gold);
    income[row] = squashed(state.sides[side].income);
  }
  features.number("turn", static_cast<double>(state.turn) / game.variant().turn_limit);
  features.one_hot("seat", 2, seat);
}

Observations observations() { return observations_of<Towers>(); }

}  // namespace kibitz::towers
