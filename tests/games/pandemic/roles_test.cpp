#include "games/pandemic/scene.hpp"

namespace kibitz::pandemic {
namespace {

TEST(Medic, TreatsAllOfOneColour) {
  Scene scene("roles=medic+scientist");
  scene.cubes("atlanta", 3).cubes("atlanta", 2, "red").play("treat blue");
  EXPECT_EQ(scene.cubes_on("atlanta"), 0);
  EXPECT_EQ(scene.cubes_on("atlanta", "red"), 2);
}

TEST(Medic, ClearsCuredColoursOnArrivalForFree) {
  Scene scene("roles=medic+scientist");
  scene.cubes("miami lima", 3).cubes("miami", 1, "blue").cured("yellow").play("drive miami");
  EXPECT_EQ(scene.cubes_on("miami"), 0);
  EXPECT_EQ(scene.cubes_on("miami", "blue"), 1);
  EXPECT_EQ(scene.board.actions_left, 3);
}

TEST(Medic, ClearsHisCityWhenSomeoneElseFindsTheCure) {
  Scene scene("roles=scientist+medic");
  scene.pawn(1, "paris").cubes("paris", 2).hand(0, "chicago essen london madrid").play("cure blue");
  EXPECT_EQ(scene.cubes_on("paris"), 0);
  EXPECT_EQ(scene.board.eradicated, scene.board.cured);
}

TEST(Medic, EradicatesOutOfTurnWhenDispatchedOrAirlifted) {
  for (const char* moves : {"dispatch 1, drive miami", "airlift 1, to miami"}) {
    Scene scene("roles=dispatcher+medic");
    scene.hand(0, "airlift").cubes("miami", 3).cured("yellow").play(moves);
    EXPECT_EQ(scene.board.eradicated, scene.board.cured) << moves;
  }
}

TEST(Medic, KeepsOutOnlyCuredColoursByCardAndBySpill) {
  Scene scene("roles=medic+scientist");
  scene.pawn(0, "lima").cubes("santiago", 3).cured("yellow").infection_top("lima santiago");
  EXPECT_EQ(scene.finish_turn().cubes_on("lima"), 0);
  EXPECT_EQ(scene.board.outbreaks, 1);
  EXPECT_EQ(scene.pawn(0, "paris").infection_top("paris").finish_turn().cubes_on("paris"), 1);
}

TEST(Scientist, CuresWithFour) {
  Scene scene("roles=scientist+medic");
  EXPECT_THAT(scene.hand(0, "chicago essen london").legal("cure"), IsEmpty());
  EXPECT_THAT(scene.hand(0, "madrid").play("cure blue").hand(0), IsEmpty());
}

TEST(Researcher, AnyCityCardLeavesHerHandOnEitherTurnButNoneComesBack) {
  Scene scene("roles=researcher+medic");
  scene.hand(0, "lima airlift").hand(1, "paris").player_cards("cairo delhi");
  EXPECT_THAT(scene.legal("give"), ElementsAre("give lima 1"));
  EXPECT_THAT(scene.legal("take"), IsEmpty());
  scene.finish_turn().play("wave");
  EXPECT_THAT(scene.legal("take"), ElementsAre("take cairo", "take delhi", "take lima"));
  EXPECT_THAT(scene.legal("give"), IsEmpty());
}

TEST(QuarantineSpecialist, StopsCubesOutbreaksAndSpillAroundHer) {
  Scene scene("roles=quarantine_specialist+medic");
  scene.cubes("chicago bogota", 3).infection_top("chicago bogota").finish_turn();
  EXPECT_EQ(scene.board.outbreaks, 1);
  EXPECT_EQ(scene.cubes_on("miami"), 0);
  EXPECT_EQ(scene.cubes_on("lima"), 1);
}

TEST(QuarantineSpecialist, StopsAnEpidemicsCubesButNotItsOtherSteps) {
  Scene scene("roles=quarantine_specialist+medic");
  scene.player_cards("epidemic paris").infection_discards("lima").infection_bottom("miami");
  EXPECT_EQ(scene.finish_turn().cubes_on("miami"), 0);
  EXPECT_EQ(scene.board.epidemics, 1);
  EXPECT_EQ(scene.cubes_on("lima"), 1);
}

TEST(OperationsExpert, BuildsWithoutACard) {
  Scene scene("roles=operations_expert+medic");
  EXPECT_THAT(scene.hand(0, "miami").play("drive miami, build").hand(0), ElementsAre("miami"));
  EXPECT_EQ(scene.board.stations.size(), 2);
}

TEST(OperationsExpert, FliesFromAStationForAnyCityCardOnceATurn) {
  Scene scene("roles=operations_expert+medic");
  scene.hand(0, "lima paris forecast");
  EXPECT_THAT(scene.legal("expert"), ElementsAre("expert lima", "expert paris"));
  scene.play("expert lima, to cairo");
  EXPECT_EQ(scene.where(0), "cairo");
  EXPECT_EQ(scene.board.actions_left, 3);
  EXPECT_THAT(scene.play("build").legal("expert"), IsEmpty());
  EXPECT_THAT(scene.finish_turn().finish_turn().legal("expert"), Contains("expert paris"));
  EXPECT_THAT(scene.play("drive riyadh").legal("expert"), IsEmpty());
}

TEST(Dispatcher, SendsAnyPawnToAnother) {
  Scene scene("roles=dispatcher+medic+scientist");
  scene.pawn(1, "lima").pawn(2, "cairo");
  EXPECT_THAT(scene.legal("join"), ElementsAre("join cairo", "join lima"));
  EXPECT_EQ(scene.play("dispatch 1, join cairo").where(1), "cairo");
  EXPECT_EQ(scene.board.actions_left, 3);
}

TEST(Dispatcher, MovesOthersWithHisOwnCardsAndDoesNothingElseForThem) {
  Scene scene("roles=dispatcher+operations_expert");
  scene.stations("atlanta lima")
      .pawn(1, "lima")
      .cubes("lima", 1)
      .hand(0, "lima paris")
      .hand(1, "cairo");
  scene.play("dispatch 1");
  EXPECT_THAT(scene.legal("direct"), ElementsAre("direct paris"));
  EXPECT_THAT(scene.legal("shuttle"), ElementsAre("shuttle atlanta"));
  for (const char* verb : {"treat", "expert", "build", "pass"})
    EXPECT_THAT(scene.legal(verb), IsEmpty());
  EXPECT_EQ(scene.play("charter tokyo").where(1), "tokyo");
  EXPECT_EQ(scene.where(0), "atlanta");
  EXPECT_THAT(scene.hand(0), ElementsAre("paris"));
}

TEST(ContingencyPlanner, StoresOneEventOutsideTheHandAndItThenLeavesTheGame) {
  Scene scene("roles=contingency_planner+medic");
  scene.hand(0, "airlift government_grant");
  EXPECT_THAT(scene.legal("store"), IsEmpty());
  scene.play("airlift 1, to lima, play government_grant, to cairo, store airlift");
  EXPECT_EQ(scene.board.actions_left, 3);
  EXPECT_EQ(scene.board.hand_size(0), 0);
  EXPECT_THAT(scene.legal("store"), IsEmpty());
  EXPECT_THAT(scene.play("airlift 1, to paris").legal("store"),
              ElementsAre("store government_grant"));
}

TEST(ContingencyPlanner, ARetakenQuietNightWaitsUntilTheFirstHasPassed) {
  Scene scene("roles=contingency_planner+medic");
  scene.hand(0, "one_quiet_night").play("play one_quiet_night, store one_quiet_night");
  EXPECT_THAT(scene.legal("play"), IsEmpty());
  scene.finish_turn().play("play one_quiet_night").finish_turn();
  EXPECT_TRUE(scene.board.infection_discards.empty());
}

}  // namespace
}  // namespace kibitz::pandemic
