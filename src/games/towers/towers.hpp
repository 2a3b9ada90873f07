#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/towers/rules/variant.hpp"

namespace kibitz::towers {

// Moves. A turret on each cell follows these, then a farm on each cell.
inline constexpr Action kWait = 0;
inline constexpr Action kSpawnMelee = 1;
inline constexpr Action kSpawnRanged = 2;
// Never legal. They stand for mistakes, so that a record keeps the code that each one earned.
inline constexpr Action kTurretOutside = 3;
inline constexpr Action kFarmOutside = 4;
inline constexpr Action kNonsense = 5;
inline constexpr Action kFirstBuild = 6;

constexpr Action spawn(Unit soldier) { return kSpawnMelee + static_cast<Action>(soldier); }

// The soldier with this name or one of its older ones. Letter case counts.
std::optional<Unit> soldier_named(std::string_view name);

// What a move buys and where.
struct Order {
  // Nothing for a wait and for nonsense.
  std::optional<Unit> unit{};
  // Nothing for a soldier and for a place outside the map.
  std::optional<Cell> cell{};
};

// The rules. docs/towers.md gives the steps of a turn, whose numbers are used here.
class Towers {
 public:
  using State = towers::State;
  using View = towers::View;
  using Moves = FixedList<Action, kFirstBuild + 2 * kMaxCells>;

  static std::vector<OptionSpec> options();
  static void complete(Options& options);
  explicit Towers(const Options& options);

  [[nodiscard]] const Variant& variant() const { return variant_; }
  [[nodiscard]] const UnitNumbers& numbers(Unit unit) const { return variant_.units[unit]; }
  [[nodiscard]] Grid grid() const { return variant_.grid; }
  [[nodiscard]] int path_length() const { return path_length_; }
  [[nodiscard]] std::span<const Cell> path(const State& state) const {
    if (variant_.fixed_map) return variant_.fixed_map->path;
    return state.map.path;
  }
  [[nodiscard]] const CellSet& obstacles(const State& state) const {
    return variant_.fixed_map ? variant_.fixed_map->obstacles : state.map.obstacles;
  }
  // The index into the path of the cell that is `steps` from the side's home, and the reverse.
  [[nodiscard]] int position(Seat side, int steps) const {
    return side == kLeft ? steps : path_length_ - 1 - steps;
  }

  // The move that builds at (x, y), which may be outside the map.
  [[nodiscard]] Action build(Unit building, std::int64_t x, std::int64_t y) const;
  // The same for the number of a cell.
  [[nodiscard]] Action build(Unit building, int cell) const {
    return kFirstBuild + (building == Unit::kFarm ? cells_ : 0) + cell;
  }
  [[nodiscard]] const Order& order(Action action) const { return orders_[action]; }

  [[nodiscard]] static int seats() { return 2; }
  [[nodiscard]] State start(Chance& chance) const;
  [[nodiscard]] bool over(const State& state) const {
    return state.result != Code::kOk || state.turn >= variant_.turn_limit;
  }
  [[nodiscard]] Seats to_act(const State& state) const { return Seats::below(over(state) ? 0 : 2); }
  // The moves that will be carried out, unless both sides build on one cell.
  void legal(const State& state, Seat side, Moves& moves) const;
  [[nodiscard]] Action random_move(const State& state, Seat side, Rng& rng) const;
  // Any other move is a wait with a code.
  [[nodiscard]] bool accepts(const State& /*state*/, Seat /*side*/, Action action) const {
    return action < action_count();
  }
  void apply(State& state, const Joint& joint, Chance& /*chance*/) const {
    update(state, joint[kLeft], joint[kRight]);
  }
  [[nodiscard]] static View view(const State& state, Seats /*seats*/ = {}) { return {state}; }
  [[nodiscard]] static State sample(const View& view, Rng& /*rng*/) { return view.state; }
  // Most of a view is unused and uninitialised. Padding stays as it is: with GCC 12,
  // __builtin_clear_padding also clears bytes that are in use.
  static void clear_unused(View& view) {
    view.state.buildings.clear_unused();
    view.state.map.path.clear_unused();
    for (Side& side : view.state.sides) side.soldiers.clear_unused();
  }
  [[nodiscard]] static double payoff(const State& state, Seat side) {
    if (state.result != Code::kLeftWin && state.result != Code::kRightWin) return 0.5;
    return (state.result == Code::kLeftWin) == (side == kLeft) ? 1 : 0;
  }

  // One turn, whatever the turn limit. Gives each side its code, or the result if there is one.
  std::array<Code, 2> update(State& state, Action left, Action right) const;
  // The two halves of `update`. Steps 1 to 5 do not depend on the moves, so a playout can choose
  // them in between, when it is plain what will be accepted.
  void fight(State& state) const;
  void spend(State& state, Action left, Action right) const;
  // Whether the side's home will be clear when its move is checked. For a state between turns.
  [[nodiscard]] bool home_clears(const State& state, Seat side) const;
  // Turns `state` back into `earlier`, from which it was played. Copies only what is in use.
  void rewind(State& state, const State& earlier) const;

  [[nodiscard]] int action_count() const { return kFirstBuild + 2 * cells_; }
  [[nodiscard]] std::string move_text(Action action) const;
  // Every text is a move: one that makes no sense is kNonsense.
  [[nodiscard]] std::optional<Action> parse_move(std::string_view text) const;
  [[nodiscard]] std::string view_text(const View& view) const;
  [[nodiscard]] Json view_json(const View& view) const;
  [[nodiscard]] Json events(const State& state, const Joint& joint, Chance& chance,
                            Seats seats) const;
  [[nodiscard]] Outcome outcome(const State& state) const;

 private:
  [[nodiscard]] bool in_contact(const State& state) const;
  void strike(Army& army, Army& enemies) const;
  void shoot(const State& state, Seat side, Army& enemies) const;
  [[nodiscard]] bool march(Army& army) const;
  // Steps 2 to 5. Gives, for each side, whether it got through.
  [[nodiscard]] std::array<bool, 2> combat(State& state) const;
  [[nodiscard]] Code check(const State& state, Seat side, Action action) const;
  void buy(State& state, Seat side, const Order& order) const;
  // Lists the legal moves that build nothing.
  template <class List>
  void list_spawns(const State& state, Seat side, List& moves) const;

  Variant variant_;
  int cells_;
  int path_length_;
  int longest_reach_;
  // By action.
  std::vector<Order> orders_;
};

}  // namespace kibitz::towers
