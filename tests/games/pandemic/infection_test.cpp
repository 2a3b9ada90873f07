#include "games/pandemic/scene.hpp"

namespace kibitz::pandemic {
namespace {

constexpr const char* kOnlookers = "roles=scientist+researcher";

TEST(Drawing, AnEmptyDeckLosesOnlyWhenCardsMustBeDrawn) {
  for (const int cards : {2, 3}) {
    Scene scene(kOnlookers);
    scene.board.deck_size = cards;
    EXPECT_FALSE(scene.finish_turn().board.over());
    EXPECT_EQ(scene.finish_turn().board.ending, Ending::kDeck);
    EXPECT_THAT(scene.hand(1), IsEmpty());
  }
}

TEST(Drawing, TheHandLimitAppliesAfterEpidemicsAndBeforeInfection) {
  Scene scene(kOnlookers);
  scene.hand(0, "chicago essen london madrid milan paris lima").player_cards("cairo epidemic");
  scene.infection_bottom("lagos").play("pass");
  EXPECT_EQ(scene.cubes_on("lagos"), 3);
  EXPECT_EQ(scene.legal("discard").size(), 8U);
  EXPECT_TRUE(scene.board.infection_discards.empty());
  EXPECT_EQ(scene.play("discard lima").board.infection_discards.size(), 2);
}

TEST(Epidemics, TheRateClimbs) {
  std::vector<int> cards;
  for (int epidemics = 0; epidemics <= 6; ++epidemics) {
    Scene scene("epidemics=6 roles=scientist+researcher");
    scene.board.epidemics = epidemics;
    cards.push_back(scene.finish_turn().board.infection_discards.size());
  }
  EXPECT_THAT(cards, ElementsAre(2, 2, 2, 3, 3, 4, 4));
}

TEST(Epidemics, TheBottomCityFillsAndTheDiscardsGoBackOnTop) {
  Scene scene(kOnlookers);
  scene.player_cards("epidemic paris").infection_discards("lima cairo").infection_bottom("lagos");
  scene.board.quiet_night = true;
  scene.finish_turn();
  EXPECT_EQ(scene.cubes_on("lagos"), 3);
  EXPECT_EQ(scene.board.outbreaks, 0);
  EXPECT_THAT(scene.hand(0), ElementsAre("paris"));
  EXPECT_TRUE(scene.board.infection_discards.empty());
  EXPECT_EQ(scene.view().piles.from_bottom[1], scene.cities("lima cairo lagos"));
}

TEST(Epidemics, ACityWithCubesBreaksOutOnce) {
  for (const int cubes : {1, 2, 3}) {
    Scene scene(kOnlookers);
    scene.player_cards("epidemic paris").infection_bottom("santiago").cubes("santiago", cubes);
    scene.board.quiet_night = true;
    EXPECT_EQ(scene.finish_turn().board.outbreaks, 1);
    EXPECT_EQ(scene.cubes_on("santiago"), 3);
    EXPECT_EQ(scene.cubes_on("lima"), 1);
  }
}

TEST(Epidemics, TheSecondOfTwoIsReshuffledAloneAndBreaksOutAtOnce) {
  Scene scene(kOnlookers);
  scene.player_cards("epidemic epidemic").infection_discards("paris");
  const City second = scene.state.infection_deck[1];
  scene.hand(1, "forecast").play("wave, pass, wave");
  EXPECT_EQ(scene.view().piles.from_bottom[2], Cities::of(second));
  EXPECT_EQ(scene.board.epidemics, 2);
  scene.play("wait");
  EXPECT_EQ(scene.board.infection_discards, Cities::of(second));
  EXPECT_EQ(scene.board.outbreaks, 1);
}

TEST(Infection, EachColourHasItsOwnLimit) {
  Scene scene(kOnlookers);
  scene.cubes("paris", 3, "black").cubes("paris", 2).infection_top("paris").finish_turn();
  EXPECT_EQ(scene.cubes_on("paris"), 3);
  EXPECT_EQ(scene.board.outbreaks, 0);
}

TEST(Infection, ACityBreaksOutOncePerChainAndOthersCanTakeSeveralCubes) {
  Scene scene(kOnlookers);
  scene.cubes("algiers cairo", 3).infection_top("algiers").finish_turn();
  EXPECT_EQ(scene.board.outbreaks, 2);
  EXPECT_EQ(scene.cubes_on("istanbul"), 2);
  for (const char* city : {"madrid", "paris", "baghdad", "riyadh", "khartoum"}) {
    EXPECT_EQ(scene.cubes_on(city, "black"), 1) << city;
  }
  EXPECT_EQ(scene.board.diseases[scene.color("black")].total(), 13);
}

TEST(Infection, ASecondCardCanBreakOutTheSameCitiesAgain) {
  Scene scene(kOnlookers);
  scene.cubes("lima santiago", 3).infection_top("lima santiago").finish_turn();
  EXPECT_EQ(scene.board.outbreaks, 4);
  EXPECT_EQ(scene.cubes_on("bogota"), 2);
}

TEST(Infection, ACityThatBrokeOutEarlierStillTakesSpill) {
  Scene scene(kOnlookers);
  scene.cubes("lima", 3).infection_top("lima osaka santiago").finish_turn();
  scene.pawn(1, "lima").play("treat yellow").cubes("santiago", 2).finish_turn();
  EXPECT_EQ(scene.cubes_on("lima"), 3);
}

TEST(Infection, AnEradicatedColourGetsNoCubes) {
  Scene scene(kOnlookers);
  scene.cured("yellow").board.eradicated = scene.board.cured;
  scene.player_cards("epidemic paris").infection_discards("lima").infection_bottom("lagos");
  EXPECT_EQ(scene.finish_turn().board.diseases[scene.color("yellow")].total(), 0);
  EXPECT_EQ(scene.board.infection_discards, scene.cities("lima lagos"));
}

TEST(Infection, TheEighthOutbreakLosesInTheMiddleOfAChain) {
  Scene scene(kOnlookers);
  scene.cubes("santiago lima bogota", 3).infection_top("santiago paris").board.outbreaks = 6;
  EXPECT_EQ(scene.finish_turn().board.ending, Ending::kOutbreaks);
  EXPECT_EQ(scene.board.outbreaks, 8);
  EXPECT_EQ(scene.cubes_on("miami"), 0);
  EXPECT_EQ(scene.cubes_on("paris"), 0);
}

TEST(Infection, TheLastCubeMayBePlacedButNoMore) {
  Scene scene(kOnlookers);
  scene.cubes("atlanta chicago essen london madrid milan montreal", 3).cubes("paris", 2);
  scene.infection_top("washington osaka new_york");
  EXPECT_FALSE(scene.finish_turn().board.over());
  EXPECT_EQ(scene.finish_turn().board.ending, Ending::kCubes);
}

TEST(Infection, AnEmptyInfectionDeckInfectsNothing) {
  Scene scene(kOnlookers);
  scene.infection_bottom("lima").state.infection_size = 1;
  EXPECT_EQ(scene.finish_turn().board.infection_discards, scene.cities("lima"));
  scene.player_cards("epidemic paris").finish_turn();
  EXPECT_EQ(scene.board.epidemics, 1);
  EXPECT_EQ(scene.cubes_on("lima"), 2);
}

}  // namespace
}  // namespace kibitz::pandemic
