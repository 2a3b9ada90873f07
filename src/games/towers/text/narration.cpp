#include <fmt/format.h>

#include <algorithm>

#include "base/json.hpp"
#include "games/towers/rules/arena_combat.hpp"
#include "games/towers/towers.hpp"

namespace kibitz::towers {
namespace {

constexpr std::array<std::string_view, 2> kSideTitles = {"Left", "Right"};

Json cell_json(int x, int y) { return Json::array({x, y}); }

Json buildings_json(const State& state, Seat side, Unit kind) {
  Json list = Json::array();
  for (const Building& building : state.buildings) {
    if (building.side != side || building.kind != kind) continue;
    list.push_back({{"id", list.size()}, {"cell", cell_json(building.cell.x, building.cell.y)}});
  }
  return list;
}

Json side_json(const Towers& game, const State& state, Seat seat) {
  const Side& side = state.sides[seat];
  Json soldiers = Json::array();
  for (const Soldier& soldier : side.soldiers) {
    soldiers.push_back({{"id", soldier.id},
                        {"kind", kUnitNames[soldier.kind]},
                        {"hp", soldier.hp},
                        {"position", game.position(seat, soldier.steps)}});
  }
  return {{"gold", side.gold},
          {"income", side.income},
          {"code", static_cast<int>(side.code)},
          {"soldiers", std::move(soldiers)},
          {"turrets", buildings_json(state, seat, Unit::kTurret)},
          {"farms", buildings_json(state, seat, Unit::kFarm)}};
}

std::string deed(const Order& order) {
  const std::string_view unit = kUnitNames[*order.unit];
  if (is_soldier(*order.unit)) return fmt::format("sends a {} soldier", unit);
  return fmt::format("builds a {} at ({}, {})", unit, order.cell->x, order.cell->y);
}

Json move_event(const Towers& game, Seat side, Action action, Code code) {
  const std::string move = game.move_text(action);
  const std::string text =
      code == Code::kOk ? fmt::format("{} {}.", kSideTitles[side], deed(game.order(action)))
                        : fmt::format("{}'s move \"{}\" is refused: {} ({}).", kSideTitles[side],
                                      move, code_text(code), static_cast<int>(code));
  return {{"kind", code == Code::kOk ? "bought" : "refused"},
          {"seat", side},
          {"move", move},
          {"code", static_cast<int>(code)},
          {"text", text}};
}

bool got_through(const State& state, Seat side) {
  return state.result == Code::kTie || Towers::payoff(state, side) == 1;
}

Json soldier_event(const Towers& game, std::string_view kind, Seat side, const Soldier& soldier,
                   std::string_view fate) {
  return {{"kind", kind},
          {"seat", side},
          {"id", soldier.id},
          {"unit", kUnitNames[soldier.kind]},
          {"position", game.position(side, soldier.steps)},
          {"text", fmt::format("{}'s {} soldier {} {}.", kSideTitles[side],
                               kUnitNames[soldier.kind], soldier.id, fate)}};
}

// The engine deals damage in bulk and keeps no account of it, so the targets are found again here.
std::vector<Hit> hits_on(const Towers& game, const State& state, Seat side) {
  std::vector<Hit> hits;
  if (game.variant().arena_turns) {
    Army left = state.sides[kLeft].soldiers;
    Army right = state.sides[kRight].soldiers;
    arena_combat(game, state, left, right, &hits);
    std::erase_if(hits, [&](const Hit& hit) { return hit.side != side; });
    return hits;
  }
  const Army& victims = state.sides[side].soldiers;
  const auto hit = [&](const Soldier* victim, Unit unit, Cell from) {
    hits.push_back({side, static_cast<std::size_t>(victim - victims.begin()), unit, from});
  };
  const std::span<const Cell> path = game.path(state);
  for (const Soldier& enemy : state.sides[enemy_of(side)].soldiers) {
    const int at = game.position(enemy_of(side), enemy.steps);
    const auto gap = [&](const Soldier& victim) {
      return std::abs(at - game.position(side, victim.steps));
    };
    const Soldier* nearest = std::ranges::min_element(victims, {}, gap);
    if (gap(*nearest) <= game.numbers(enemy.kind).range) hit(nearest, enemy.kind, path[at]);
  }
  for (const Building& building : state.buildings) {
    if (building.side == side || building.kind != Unit::kTurret) continue;
    const Soldier* foremost = std::ranges::find_if(victims, [&](const Soldier& victim) {
      return distance(path[game.position(side, victim.steps)], building.cell) <=
             game.numbers(Unit::kTurret).range;
    });
    if (foremost != victims.end()) hit(foremost, Unit::kTurret, building.cell);
  }
  return hits;
}

void add_hits(Json& events, const Towers& game, const State& state, Seat side) {
  const Army& victims = state.sides[side].soldiers;
  if (victims.empty()) return;
  struct Wounds {
    int damage = 0;
    Json attackers;
  };
  std::vector<Wounds> wounds(victims.size());
  for (const Hit& hit : hits_on(game, state, side)) {
    Wounds& taken = wounds[hit.victim];
    taken.damage += game.numbers(hit.attacker).damage;
    taken.attackers.push_back(
        {{"unit", kUnitNames[hit.attacker]}, {"cell", cell_json(hit.from.x, hit.from.y)}});
  }
  for (std::size_t i = 0; i < victims.size(); ++i) {
    if (wounds[i].damage == 0) continue;
    Json event = soldier_event(game, "hit", side, victims[i],
                               fmt::format("takes {} damage", wounds[i].damage));
    event["damage"] = wounds[i].damage;
    event["attackers"] = std::move(wounds[i].attackers);
    events.push_back(std::move(event));
  }
}

void add_losses(Json& events, const Towers& game, const State& before, const State& after,
                Seat side) {
  const Army& army = before.sides[side].soldiers;
  const Army& survivors = after.sides[side].soldiers;
  for (const Soldier& soldier : army) {
    if (std::ranges::find(survivors, soldier.id, &Soldier::id) != survivors.end()) continue;
    const bool through = &soldier == army.begin() && got_through(after, side);
    events.push_back(soldier_event(game, through ? "through" : "killed", side, soldier,
                                   through ? "gets through" : "falls"));
  }
}

}  // namespace

Json Towers::view_json(const View& view) const {
  const State& state = view.state;
  Json cells = Json::array();
  for (const Cell cell : path(state)) cells.push_back(cell_json(cell.x, cell.y));
  Json blocked = Json::array();
  for (int cell = 0; cell < cells_; ++cell) {
    if (!obstacles(state).contains(cell)) continue;
    blocked.push_back(cell_json(cell % grid().width, cell / grid().width));
  }
  return {
      {"turn", state.turn},
      {"result", static_cast<int>(state.result)},
      {"width", grid().width},
      {"height", grid().height},
      {"path", std::move(cells)},
      {"obstacles", std::move(blocked)},
      {"sides", Json::array({side_json(*this, state, kLeft), side_json(*this, state, kRight)})}};
}

Json Towers::events(const State& state, const Joint& joint, Chance& chance, Seats /*seats*/) const {
  State after = state;
  apply(after, joint, chance);
  Json events = Json::array();
  for (const Seat side : kSides) add_hits(events, *this, state, side);
  for (const Seat side : kSides) add_losses(events, *this, state, after, side);
  for (const Seat side : kSides) {
    if (joint[side] == kWait) continue;
    events.push_back(move_event(*this, side, joint[side], after.sides[side].code));
  }
  if (over(after) && after.result == Code::kOk) {
    events.push_back({{"kind", "turn_limit"}, {"text", "The turn limit is reached."}});
  }
  return events;
}

}  // namespace kibitz::towers
