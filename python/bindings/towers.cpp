#include "games/towers/towers.hpp"

#include "base/error.hpp"
#include "bindings/module.hpp"
#include "core/match.hpp"
#include "core/play.hpp"

// The engine behind game_logic, which has no turn limit and answers every mistake with a code.

namespace kibitz::python {
namespace arena {
namespace {

using namespace kibitz::towers;

nb::tuple pair_of(Cell cell) { return nb::make_tuple(cell.x, cell.y); }

Seat side_at(bool right) { return right ? kRight : kLeft; }

class Battle {
 public:
  Battle(const nb::dict& settings, std::uint64_t seed)
      : rules_(catalog().game("towers").rules(to_settings(settings))),
        game_(game_of<Towers>(*rules_)) {
    Chance chance(game_seeds(seed, 0).chance);
    state_ = game_.start(chance);
  }

  [[nodiscard]] nb::dict settings() const {
    nb::dict values;
    for (const Setting& setting : rules_->options().settings()) {
      values[setting.key.c_str()] = setting.value.c_str();
    }
    return values;
  }

  static Action spawning(const nb::bytes& name) {
    const std::optional<Unit> soldier = soldier_named({name.c_str(), name.size()});
    return soldier ? spawn(*soldier) : kNonsense;
  }
  [[nodiscard]] Action building(bool farm, std::int64_t x, std::int64_t y) const {
    return game_.build(farm ? Unit::kFarm : Unit::kTurret, x, y);
  }

  nb::tuple update(Action left, Action right) {
    if (std::max(left, right) >= game_.action_count()) throw InputError("there is no such move");
    const auto codes = game_.update(state_, left, right);
    return nb::make_tuple(static_cast<int>(codes[kLeft]), static_cast<int>(codes[kRight]));
  }

  [[nodiscard]] nb::list path() const {
    nb::list cells;
    for (const Cell cell : game_.path(state_)) cells.append(pair_of(cell));
    return cells;
  }

  [[nodiscard]] nb::list obstacles() const {
    const Grid grid = game_.grid();
    nb::list cells;
    for (int cell = 0; cell < grid.cells(); ++cell) {
      if (!game_.obstacles(state_).contains(cell)) continue;
      cells.append(nb::make_tuple(cell % grid.width, cell / grid.width));
    }
    return cells;
  }

  // As (id, max_hp, range, hp, damage, position, whether it is ranged), front first.
  [[nodiscard]] nb::list soldiers(bool right) const {
    nb::list soldiers;
    for (const Soldier& soldier : state_.sides[side_at(right)].soldiers) {
      const UnitNumbers& kind = game_.numbers(soldier.kind);
      soldiers.append(nb::make_tuple(soldier.id, kind.hp, kind.range, soldier.hp, kind.damage,
                                     game_.position(side_at(right), soldier.steps),
                                     soldier.kind == Unit::kRanged));
    }
    return soldiers;
  }

  // Oldest first.
  [[nodiscard]] nb::list buildings(bool right, bool farms) const {
    nb::list cells;
    for (const Building& each : state_.buildings) {
      if (each.side == side_at(right) && (each.kind == Unit::kFarm) == farms) {
        cells.append(pair_of(each.cell));
      }
    }
    return cells;
  }

  [[nodiscard]] std::int64_t gold(bool right) const { return state_.sides[side_at(right)].gold; }
  [[nodiscard]] std::int64_t income(bool right) const {
    return state_.sides[side_at(right)].income;
  }

 private:
  std::shared_ptr<const Rules> rules_;
  const Towers& game_;
  State state_;
};

}  // namespace
}  // namespace arena

void bind_towers(nb::module_& parent) {
  using arena::Battle;
  nb::module_ module = parent.def_submodule("towers");
  module.attr("WAIT") = towers::kWait;
  module.attr("NONSENSE") = towers::kNonsense;
  nb::dict codes;
  for (int code = static_cast<int>(towers::Code::kTooManyTroops);
       code <= static_cast<int>(towers::Code::kTie); ++code) {
    const std::string_view text = towers::code_text(static_cast<towers::Code>(code));
    codes[nb::int_(code)] = nb::str(text.data(), text.size());
  }
  module.attr("CODES") = codes;
  module.def("spawning", Battle::spawning);
  nb::class_<Battle>(module, "Battle")
      .def(nb::init<const nb::dict&, std::uint64_t>())
      .def("copy", [](const Battle& battle) { return battle; })
      .def("settings", &Battle::settings)
      .def("building", &Battle::building)
      .def("update", &Battle::update)
      .def("path", &Battle::path)
      .def("obstacles", &Battle::obstacles)
      .def("soldiers", &Battle::soldiers)
      .def("buildings", &Battle::buildings)
      .def("gold", &Battle::gold)
      .def("income", &Battle::income);
}

}  // namespace kibitz::python
