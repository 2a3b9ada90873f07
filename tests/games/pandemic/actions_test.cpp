#include "games/pandemic/scene.hpp"

namespace kibitz::pandemic {
namespace {

// Two roles whose powers stay out of the way.
constexpr const char* kPlain = "roles=contingency_planner+operations_expert";
constexpr const char* kFiveBlue = "chicago essen london madrid milan";
constexpr const char* kSixStations = "atlanta cairo lima paris tokyo delhi";

TEST(Actions, ATurnIsFourActionsTwoCardsAndInfections) {
  Scene scene(kPlain);
  scene.player_cards("lima paris").infection_top("cairo delhi");
  scene.play("drive miami, drive bogota, drive lima");
  EXPECT_THAT(scene.hand(0), IsEmpty());
  scene.play("drive santiago");
  EXPECT_THAT(scene.hand(0), ElementsAre("lima", "paris"));
  EXPECT_EQ(scene.board.infection_discards, scene.cities("cairo delhi"));
  EXPECT_EQ(scene.cubes_on("cairo"), 1);
  EXPECT_EQ(scene.decider(), 1);
  EXPECT_EQ(scene.board.actions_left, 4);
}

TEST(Actions, SeatsTakeTurnsInOrderUntilTheGameEnds) {
  Scene scene("players=3");
  for (int turn = 0; turn < 4; ++turn) {
    EXPECT_EQ(scene.decider(), turn % 3);
    scene.finish_turn();
  }
}

TEST(Actions, FlightsSpendTheRightCard) {
  Scene scene(kPlain);
  scene.hand(0, "atlanta lima paris");
  EXPECT_THAT(scene.legal("drive"),
              ElementsAre("drive chicago", "drive miami", "drive washington"));
  EXPECT_THAT(scene.legal("direct"), ElementsAre("direct lima", "direct paris"));
  EXPECT_EQ(scene.legal("charter").size(), 47U);
  EXPECT_THAT(scene.play("charter tokyo").hand(0), ElementsAre("lima", "paris"));
  EXPECT_THAT(scene.legal("charter"), IsEmpty());
  EXPECT_THAT(scene.play("direct lima").hand(0), ElementsAre("paris"));
  EXPECT_EQ(scene.where(0), "lima");
}

TEST(Actions, ShuttlesRunBetweenStationsOnly) {
  Scene scene(kPlain);
  EXPECT_THAT(scene.stations("atlanta cairo").legal("shuttle"), ElementsAre("shuttle cairo"));
  EXPECT_THAT(scene.play("drive miami").legal("shuttle"), IsEmpty());
}

TEST(Actions, BuildingSpendsTheCitysCardOncePerCity) {
  Scene scene(kPlain);
  EXPECT_THAT(scene.hand(0, "atlanta miami").legal("build"), IsEmpty());
  scene.play("drive miami, build");
  EXPECT_EQ(scene.board.stations, scene.cities("atlanta miami"));
  EXPECT_THAT(scene.hand(0), ElementsAre("atlanta"));
  EXPECT_THAT(scene.play("drive bogota").legal("build"), IsEmpty());
}

TEST(Actions, ASeventhStationMovesOneOfTheSix) {
  Scene scene(kPlain);
  scene.stations(kSixStations).hand(0, "miami").play("drive miami, build");
  EXPECT_EQ(scene.legal().size(), 6U);
  scene.play("close tokyo");
  EXPECT_EQ(scene.board.stations, scene.cities("atlanta cairo lima paris miami delhi"));
  EXPECT_EQ(scene.board.actions_left, 2);
}

TEST(Actions, TreatingTakesOneCubeOfAnyColourOrAllOfACuredOne) {
  Scene scene(kPlain);
  scene.cubes("atlanta", 3).cubes("atlanta miami", 3, "yellow").cured("yellow");
  EXPECT_THAT(scene.legal("treat"), ElementsAre("treat blue", "treat yellow"));
  scene.play("treat blue, treat yellow");
  EXPECT_EQ(scene.cubes_on("atlanta"), 2);
  EXPECT_EQ(scene.cubes_on("atlanta", "yellow"), 0);
}

TEST(Actions, OnlyTheCardOfTheCityWhereBothStandIsShared) {
  Scene scene(kPlain);
  scene.hand(0, "atlanta lima").hand(1, "paris");
  EXPECT_THAT(scene.legal("give"), ElementsAre("give atlanta 1"));
  EXPECT_THAT(scene.play("give atlanta 1").legal("take"), ElementsAre("take atlanta"));
  EXPECT_THAT(scene.hand(1), ElementsAre("atlanta", "paris"));
  EXPECT_THAT(scene.pawn(1, "miami").legal("take"), IsEmpty());
}

TEST(Actions, AnEighthCardForcesADiscardOutOfTurn) {
  Scene scene(kPlain);
  scene.hand(0, "atlanta").hand(1, kFiveBlue).hand(1, "lima cairo").play("give atlanta 1");
  EXPECT_EQ(scene.decider(), 1);
  EXPECT_EQ(scene.legal("discard").size(), 8U);
  scene.play("discard lima");
  EXPECT_EQ(scene.decider(), 0);
  EXPECT_EQ(scene.board.actions_left, 3);
}

TEST(Actions, ADiscardForcedByTheLastActionComesBeforeTheDraw) {
  Scene scene(kPlain);
  scene.hand(1, "atlanta").hand(0, kFiveBlue).hand(0, "lima cairo");
  scene.board.actions_left = 1;
  EXPECT_EQ(scene.play("take atlanta").hand(0).size(), 8U);
  EXPECT_EQ(scene.play("discard lima").hand(0).size(), 9U);
}

TEST(Actions, ACureTakesFiveCardsAtAStationAndThePlayerPicksThem) {
  Scene scene(kPlain);
  EXPECT_THAT(scene.hand(0, "chicago essen london madrid").legal("cure"), IsEmpty());
  scene.hand(0, "milan paris montreal").cubes("paris", 1);
  EXPECT_THAT(scene.play("drive miami").legal("cure"), IsEmpty());
  scene.play("drive atlanta, cure blue, keep essen, keep paris");
  EXPECT_THAT(scene.hand(0), ElementsAre("essen", "paris"));
  EXPECT_EQ(scene.board.cured, Colors::of(scene.color("blue")));
  EXPECT_TRUE(scene.board.eradicated.empty());
  EXPECT_EQ(scene.board.actions_left, 1);
}

TEST(Actions, AColourIsCuredOnlyOnce) {
  EXPECT_THAT(Scene(kPlain).hand(0, kFiveBlue).cured("blue").legal("cure"), IsEmpty());
}

TEST(Actions, TheLastCureWinsAtOnce) {
  Scene scene(kPlain);
  scene.hand(0, kFiveBlue).cured("black red yellow").board.deck_size = 0;
  scene.board.actions_left = 1;
  EXPECT_EQ(scene.play("cure blue").board.ending, Ending::kCured);
  EXPECT_TRUE(Pandemic::to_act(scene.state).empty());
  EXPECT_EQ(Pandemic::payoff(scene.state, 1), 1);
}

TEST(Actions, ACuredColourWithoutCubesIsEradicated) {
  Scene scene(kPlain);
  scene.cubes("atlanta", 1, "red").cubes("atlanta", 1, "black").cured("red").hand(0, kFiveBlue);
  EXPECT_TRUE(scene.play("treat black").board.eradicated.empty());
  EXPECT_EQ(scene.play("treat red").board.eradicated, Colors::of(scene.color("red")));
  EXPECT_TRUE(scene.play("cure blue").board.eradicated.contains(scene.color("blue")));
}

TEST(Actions, NoCardCountsTwiceAndNobodySharesWithThemselves) {
  Scene scene("roles=researcher+medic");
  scene.hand(0, "atlanta");
  EXPECT_THAT(scene.legal("cure"), IsEmpty());
  EXPECT_THAT(scene.legal("give"), ElementsAre("give atlanta 1"));
  EXPECT_THAT(scene.legal("take"), IsEmpty());
}

}  // namespace
}  // namespace kibitz::pandemic
