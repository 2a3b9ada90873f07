#pragma once

#include <optional>

#include "games/towers/agents/sites.hpp"

namespace kibitz::towers {

// A way to play a whole game: defend if need be, else build, else attack in waves. Each script is
// a plan, and the searching agents play their futures out with plans.
struct Plan {
  // It builds `early_farms`, then `turrets`, then up to `farms`. Each is a total.
  int early_farms = 0;
  int turrets = 0;
  int farms = 0;
  int post = kHomePost;
  // Its first farms, up to this many, take the enemy's best cells for turrets.
  int spoilers = 0;
  // It stops building when an army no smaller than its own is `alarm` steps from home, and sends
  // soldiers against it at `guard` steps.
  int alarm = 0;
  int guard = 0;
  // An attack starts with the price of `wave` melee soldiers in hand, beyond the price of
  // `reserve` more, and lasts while there is gold to spare.
  int wave = 1;
  int reserve = 0;
  // Soldiers go in groups of `melee`, then `ranged`.
  int melee = 1;
  int ranged = 0;
  // It never defends. Only for imagining an enemy that is worth attacking.
  bool careless = false;

  bool operator==(const Plan&) const = default;
};

using Plans = std::array<Plan, 2>;
using Choices = FixedList<Action, 6>;

// Plays plans on one map.
class Playbook {
 public:
  Playbook(const Towers& game, const State& state);

  [[nodiscard]] const Towers& game() const { return *game_; }

  // A legal move, for a state that is half way through its turn: after Towers::fight.
  [[nodiscard]] Action move(const Plan& plan, const State& state, Seat side) const;
  // Plays at most `turns` whole turns, and returns the work done: about one for each turn, and more
  // for a turn with many soldiers.
  int play(const Plans& plans, State& state, int turns) const;
  // Between turns, the legal ones of: a wait, each soldier, a farm, and a turret at home or at the
  // side's front.
  [[nodiscard]] Choices purposeful_moves(const State& state, Seat side) const;
  // From 0 to 1, for a game that may be unfinished. Early wins and late losses count for more.
  [[nodiscard]] double value(const State& state, Seat side) const;

  [[nodiscard]] Plan random_plan(const State& state, Seat side, Rng& rng) const;
  // `plan` with a few of its choices made afresh or nudged.
  [[nodiscard]] Plan vary(Plan plan, const State& state, Seat side, Rng& rng) const;

 private:
  [[nodiscard]] std::optional<Action> next_building(const Plan& plan, const State& state,
                                                    Seat side) const;
  [[nodiscard]] double wealth(const State& state, Seat side) const;

  const Towers* game_;
  Sites sites_;
  int cheapest_;
};

}  // namespace kibitz::towers
