#include <gtest/gtest.h>

#include <map>
#include <set>

#include "base/json.hpp"
#include "games/towers/table.hpp"

namespace kibitz::towers {
namespace {

// Mostly soldiers, so that there are fights.
Action busy_move(const Table& table, Seat side, Rng& rng) {
  if (rng.below(3) == 0) return table.game.random_move(table.state, side, rng);
  return rng.below(2) == 0 ? kSpawnMelee : kSpawnRanged;
}

// Calls `check` before each turn of a few games.
template <class Check>
void over_busy_games(const std::string& settings, Check check) {
  for (int seed = 0; seed < 4; ++seed) {
    Table table(settings, "", seed);
    Rng rng(seed);
    while (!table.game.over(table.state) && !::testing::Test::HasFailure()) {
      check(table, rng);
      const Action left = busy_move(table, kLeft, rng);
      table.game.update(table.state, left, busy_move(table, kRight, rng));
    }
  }
}

TEST(Legal, ListsExactlyTheMovesThatAreCarriedOut) {
  int blocked = 0;
  over_busy_games("width=4 height=3 obstacles=1 income=70 turns=60", [&](Table& table, Rng& rng) {
    State next = table.state;
    for (const Seat side : kSides) {
      Towers::Moves moves;
      table.game.legal(table.state, side, moves);
      EXPECT_TRUE(moves.contains(table.game.random_move(table.state, side, rng)));
      for (int action = 0; action < table.game.action_count(); ++action) {
        table.game.update(next, side == kLeft ? action : kWait, side == kLeft ? kWait : action);
        EXPECT_EQ(moves.contains(action), next.sides[side].code == Code::kOk) << action;
        blocked += next.sides[side].code == Code::kTooManyTroops ? 1 : 0;
        table.game.rewind(next, table.state);
      }
    }
  });
  EXPECT_GT(blocked, 0);
}

TEST(Legal, RandomMovesAreUniform) {
  const Table table("width=12 height=7 obstacles=50", "");
  Towers::Moves moves;
  table.game.legal(table.state, kLeft, moves);
  constexpr int kEach = 200;
  std::map<Action, int> counts;
  Rng rng(1);
  for (std::size_t i = 0; i < kEach * moves.size(); ++i) {
    ++counts[table.game.random_move(table.state, kLeft, rng)];
  }
  EXPECT_EQ(counts.size(), moves.size());
  for (const Action action : moves) EXPECT_NEAR(counts[action], kEach, 60) << action;
}

TEST(Rewind, UndoesAnyPlay) {
  over_busy_games("income=150 turns=12", [](Table& table, Rng& rng) {
    State played = table.state;
    for (int i = 0; i < 20; ++i) {
      const Action left = table.game.random_move(played, kLeft, rng);
      table.game.update(played, left, busy_move(table, kRight, rng));
    }
    table.game.rewind(played, table.state);
    EXPECT_EQ(table.game.view_json({played}), table.game.view_json({table.state}));
    EXPECT_EQ(played.free.words, table.state.free.words);
    for (const Seat side : kSides) {
      EXPECT_EQ(played.sides[side].turrets, table.state.sides[side].turrets);
      EXPECT_EQ(played.sides[side].turret_rows, table.state.sides[side].turret_rows);
    }
  });
}

// The rule as it is written: each turret in turn looks for the most advanced enemy in range.
std::map<int, int> hp_after_shots(const Table& table, Seat victims) {
  const Towers& game = table.game;
  const Army& army = table.state.sides[victims].soldiers;
  std::map<int, int> hp;
  for (const Soldier& soldier : army) hp[soldier.id] = soldier.hp;
  for (const Building& building : table.state.buildings) {
    if (building.side == victims || building.kind != Unit::kTurret) continue;
    const auto* target = std::ranges::find_if(army, [&](const Soldier& soldier) {
      const Cell cell = game.path(table.state)[game.position(victims, soldier.steps)];
      return distance(cell, building.cell) <= game.numbers(Unit::kTurret).range;
    });
    if (target != army.end()) hp[target->id] -= game.numbers(Unit::kTurret).damage;
  }
  return hp;
}

TEST(Turrets, AgreeWithThePlainRuleAtEveryRange) {
  for (const std::string range : {"1", "7", "63", "128"}) {
    int hits = 0;
    const std::string settings =
        "rules=classic width=64 height=64 turns=100 melee_damage=0 ranged_damage=0 "
        "turret_damage=1 turret_range=";
    over_busy_games(settings + range, [&](Table& table, Rng& /*rng*/) {
      State next = table.state;
      table.game.fight(next);
      for (const Seat side : kSides) {
        const std::map<int, int> expected = hp_after_shots(table, side);
        for (const Soldier& soldier : next.sides[side].soldiers) {
          ASSERT_EQ(soldier.hp, expected.at(soldier.id));
          hits += soldier.hp < table.game.numbers(soldier.kind).hp ? 1 : 0;
        }
      }
    });
    EXPECT_GT(hits, 0) << range;
  }
}

TEST(Events, HitsAccountForAllDamage) {
  std::set<std::string> attackers;
  over_busy_games("income=70 turns=80", [&](Table& table, Rng& /*rng*/) {
    Chance chance(0);
    std::map<std::pair<int, int>, int> damage;
    for (const Json& event : table.game.events(table.state, Joint{kWait, kWait}, chance, {})) {
      if (event["kind"] != "hit") continue;
      damage[{event["seat"].get<int>(), event["id"].get<int>()}] = event["damage"].get<int>();
      for (const Json& one : event["attackers"]) attackers.insert(one["unit"].get<std::string>());
    }
    State next = table.state;
    table.game.fight(next);
    if (next.result != Code::kOk) return;
    for (const Seat side : kSides) {
      const Army& survivors = next.sides[side].soldiers;
      for (const Soldier& soldier : table.state.sides[side].soldiers) {
        const Soldier* after = std::ranges::find(survivors, soldier.id, &Soldier::id);
        const int left = std::max(0, soldier.hp - damage[{side, soldier.id}]);
        EXPECT_EQ(after == survivors.end() ? 0 : after->hp, left);
      }
    }
  });
  EXPECT_EQ(attackers.size(), 3U);
}

TEST(Notation, EveryNumberRoundTrips) {
  const auto rules = rules_for("");
  for (int action = 0; action < rules->action_count(); ++action) {
    EXPECT_EQ(rules->parse_move(rules->move_text(action)), action);
  }
}

}  // namespace
}  // namespace kibitz::towers
