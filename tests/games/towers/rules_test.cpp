#include <gmock/gmock.h>

#include "base/json.hpp"
#include "games/towers/table.hpp"

namespace kibitz::towers {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Income, GrowsEveryTurnUnderClassic) {
  Table table("rules=classic");
  table.play("farm 1 1");
  EXPECT_EQ(table.state.sides[kLeft].gold, 10'000);
  table.play();
  table.play();
  EXPECT_EQ(table.state.sides[kLeft].income, 104);
  EXPECT_EQ(table.state.sides[kLeft].gold, 10'206);
  EXPECT_EQ(table.state.sides[kRight].gold, 10'300);
}

TEST(Income, IsFlatUnderBalanced) {
  Table table("rules=balanced");
  table.play("farm 1 1");
  table.play();
  table.play();
  EXPECT_EQ(table.state.sides[kLeft].income, 15);
  EXPECT_EQ(table.state.sides[kLeft].gold, 940);
}

TEST(Income, CannotBeSpentOnTheTurnThatItArrives) {
  Table table("rules=balanced gold=90");
  EXPECT_THAT(table.play("spawn melee"), ElementsAre(-1, 0));
  EXPECT_THAT(table.play("spawn melee"), ElementsAre(0, 0));
}

TEST(Soldiers, WinBySteppingOffTheLastCell) {
  Table table("rules=classic");
  table.play("wait", "spawn basic");
  for (int i = 0; i < 9; ++i) EXPECT_THAT(table.play(), ElementsAre(0, 0));
  EXPECT_EQ(table.army(kRight), "100@0");
  EXPECT_THAT(table.play("spawn knight"), ElementsAre(2, 2));
  EXPECT_EQ(Towers::payoff(table.state, kRight), 1);
  EXPECT_EQ(table.game.outcome(table.state).ending, "soldier through");
  // A finished game stays as it is.
  EXPECT_THAT(table.play("farm 1 1"), ElementsAre(2, 2));
  EXPECT_EQ(table.state.turn, 11);
  EXPECT_TRUE(table.state.buildings.empty());
}

TEST(Soldiers, AreStoppedByOneSpawnedUnderThem) {
  Table table("rules=classic");
  table.place(kRight, Unit::kMelee, 1);
  EXPECT_THAT(table.play("spawn melee"), ElementsAre(0, 0));
  table.play();
  EXPECT_EQ(table.army(kLeft), "90@0");
  EXPECT_EQ(table.army(kRight), "90@0");
}

TEST(Soldiers, ShootFromRangeWhileTheirTargetWalksOn) {
  Table table("rules=classic");
  table.place(kLeft, Unit::kRanged, 2);
  table.place(kLeft, Unit::kMelee, 1);
  table.place(kRight, Unit::kMelee, 5);
  table.play();
  EXPECT_EQ(table.army(kLeft), "30@2 100@1");
  EXPECT_EQ(table.army(kRight), "90@4");
}

TEST(Soldiers, HitAndBlockOnTheTurnThatTheyFall) {
  Table table("rules=classic");
  table.place(kLeft, Unit::kMelee, 4).hp = 10;
  table.place(kLeft, Unit::kMelee, 3);
  table.place(kRight, Unit::kMelee, 5);
  table.play();
  EXPECT_EQ(table.army(kLeft), "100@3");
  EXPECT_EQ(table.army(kRight), "90@5");
}

TEST(Soldiers, TieIfBothGetThrough) {
  Table table("rules=classic");
  table.place(kLeft, Unit::kMelee, 9);
  table.place(kRight, Unit::kMelee, 0);
  EXPECT_THAT(table.play(), ElementsAre(3, 3));
  EXPECT_EQ(Towers::payoff(table.state, kLeft), 0.5);
}

TEST(Turrets, FireAtTheMostAdvancedEnemyInRangeBeforeItMoves) {
  Table table("rules=balanced");
  table.play("turret 6 1");
  table.play("turret 2 1");
  for (const int position : {3, 4, 5}) table.place(kRight, Unit::kMelee, position);
  table.play();
  EXPECT_EQ(table.army(kRight), "590@2 590@3 600@4");
}

TEST(Turrets, StopASoldierOnItsLastStep) {
  Table table("rules=balanced");
  table.play("turret 0 1");
  table.place(kRight, Unit::kMelee, 0).hp = 10;
  EXPECT_THAT(table.play(), ElementsAre(0, 0));
  EXPECT_EQ(table.army(kRight), "");
}

TEST(Codes, NameTheFirstFaultOfEachMove) {
  const std::vector<std::pair<std::string, int>> cases = {{"spawn Archer", -2},
                                                          {"spawn", -2},
                                                          {"dance", -2},
                                                          {"farm 1", -2},
                                                          {"farm 1 x", -2},
                                                          {"farm 1.5 1", -2},
                                                          {"", -2},
                                                          {"turret 0 0", -1},
                                                          {"turret 9 9", -1},
                                                          {"spawn archer", -1},
                                                          {"farm 0 0", -4},
                                                          {"farm 0 2", -4},
                                                          {"farm -1 1", -4},
                                                          {"farm 8 1", -4},
                                                          {"farm 99999999999999999999 1", -4},
                                                          {"spawn swordsman", 0},
                                                          {"farm 6 2", 0}};
  for (const auto& [move, code] : cases) {
    Table table("rules=balanced gold=100");
    EXPECT_THAT(table.play(move, "spawn melee"), ElementsAre(code, 0)) << move;
    EXPECT_EQ(table.state.sides[kLeft].gold, code == 0 ? 10 : 110) << move;
  }
}

TEST(Codes, RefuseASpawnOnlyIfHomeIsStillTakenAfterTheFight) {
  Table table("rules=classic");
  table.play("spawn melee");
  EXPECT_THAT(table.play("spawn ranged"), ElementsAre(0, 0));
  table.place(kRight, Unit::kMelee, 2);
  EXPECT_THAT(table.play("spawn melee"), ElementsAre(-5, 0));
}

TEST(Codes, RefuseBothBuildsOnOneCellOnlyIfBothPassed) {
  Table table("rules=balanced gold=180");
  EXPECT_THAT(table.play("farm 1 1", "farm 1 1"), ElementsAre(-3, -3));
  EXPECT_THAT(table.play("farm 1 1", "turret 1 1"), ElementsAre(0, -1));
  EXPECT_THAT(table.play("farm 2 1", "turret 2 1"), ElementsAre(-3, -3));
  EXPECT_THAT(table.play("farm 1 1", "farm 1 1"), ElementsAre(-4, -4));
  EXPECT_EQ(table.state.buildings.size(), 1);
}

TEST(Match, TellsTheCodeOfARefusedMoveAndDrawsAtTheTurnLimit) {
  const auto rules = rules_for("turns=2", kCornerMap);
  const auto match = rules->start(1);
  match->apply(Joint{*rules->parse_move("turret 3 0"), *rules->parse_move("farm 3 1")});
  EXPECT_EQ(match->view_json({})["sides"][0]["code"], -4);
  EXPECT_EQ(match->last_events({})[0]["text"],
            "Left's move \"turret 3 0\" is refused: Wrong build place (-4).");
  match->apply(Joint{kSpawnRanged, kSpawnMelee});
  EXPECT_THAT(match->view_text({}), HasSubstr("    0  1  2  3  4  5  6  7\n"
                                              " 0  R  +  +  +  +  +  +  +\n"
                                              " 1  .  .  .  f  .  .  .  +\n"
                                              " 2  #  .  .  .  .  .  .  m\n"));
  ASSERT_TRUE(match->over());
  const Outcome outcome = match->outcome();
  EXPECT_EQ(outcome.ending, "turn limit");
  EXPECT_THAT(outcome.payoffs, ElementsAre(0.5, 0.5));
  EXPECT_THAT(outcome.measures, ElementsAre(0, 100, 150, 0, 0, 0, 0, 60, 470, 462));
}

TEST(View, NumbersEachListOfEachSideApart) {
  Table table("rules=classic");
  table.play("farm 1 1", "turret 2 1");
  table.play("turret 3 1", "turret 4 1");
  table.play("spawn melee");
  table.play("spawn ranged");
  const Json sides = table.game.view_json({table.state})["sides"];
  EXPECT_EQ(sides[0]["turrets"].dump(), R"([{"id":0,"cell":[3,1]}])");
  EXPECT_EQ(sides[1]["turrets"].dump(), R"([{"id":0,"cell":[2,1]},{"id":1,"cell":[4,1]}])");
  EXPECT_EQ(sides[0]["soldiers"][1].dump(), R"({"id":1,"kind":"ranged","hp":30,"position":0})");
}

}  // namespace
}  // namespace kibitz::towers
