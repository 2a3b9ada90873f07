#include "games/pandemic/scene.hpp"

namespace kibitz::pandemic {
namespace {

constexpr const char* kPair = "roles=scientist+researcher";

// Waits at every window of the turn, and lists the stages at which they opened.
std::vector<Stage> windows_in_turn(Scene& scene) {
  std::vector<Stage> stages;
  while (scene.board.turn == 1) {
    const bool window = !scene.legal("wait").empty();
    if (window) stages.push_back(scene.board.stage);
    scene.play(window ? "wait" : "pass");
  }
  return stages;
}

TEST(Windows, NoneOpensWithoutAPlayableEvent) {
  Scene scene(kPair);
  scene.hand(1, "one_quiet_night").board.quiet_night = true;
  EXPECT_THAT(windows_in_turn(scene), IsEmpty());
}

TEST(Windows, TheyOpenBeforeActionsTheDrawTheSecondEpidemicAndEachInfection) {
  Scene scene(kPair);
  scene.hand(1, "airlift").player_cards("epidemic epidemic");
  EXPECT_THAT(windows_in_turn(scene), ElementsAre(Stage::kActions, Stage::kDraw, Stage::kEpidemic,
                                                  Stage::kInfect, Stage::kInfect));
}

TEST(Windows, OnlyResilientPopulationIsAllowedInsideAnEpidemic) {
  Scene scene(kPair);
  scene.hand(0, "airlift resilient_population").player_cards("epidemic paris");
  scene.infection_discards("lima cairo").infection_bottom("lagos").play("pass, wait");
  EXPECT_EQ(scene.cubes_on("lagos"), 3);
  EXPECT_THAT(scene.legal(), ElementsAre("wave", "wait", "play resilient_population"));
  scene.play("play resilient_population, remove lagos");
  EXPECT_EQ(scene.view().piles.from_bottom[1], scene.cities("lima cairo"));
  EXPECT_EQ(scene.view().piles.from_bottom[0].size(), 45);
}

TEST(Windows, AWaveLastsUntilSomethingHappens) {
  Scene scene(kPair);
  scene.hand(1, "airlift").cubes("lima", 3).infection_top("lima");
  scene.play("wave, drive miami, drive atlanta, drive miami, drive atlanta");
  EXPECT_EQ(scene.hand(0).size(), 2U);
  EXPECT_EQ(scene.play("wave").board.outbreaks, 1);
  EXPECT_EQ(scene.board.infections_left, 1);
  EXPECT_THAT(scene.legal(), Contains("airlift 0"));
}

TEST(Events, OneIsPlayedOnAnothersTurnAndCostsNobodyAnActionOrATurn) {
  Scene scene(kPair);
  scene.hand(1, "airlift").play("wait, drive miami");
  EXPECT_EQ(scene.decider(), 1);
  scene.play("airlift 0, to cairo");
  EXPECT_EQ(scene.where(0), "cairo");
  EXPECT_EQ(scene.decider(), 0);
  EXPECT_EQ(scene.board.actions_left, 3);
  EXPECT_THAT(scene.hand(1), IsEmpty());
}

TEST(Events, OneCanBePlayedInPlaceOfADiscard) {
  Scene scene(kPair);
  scene.hand(0, "chicago essen london madrid milan government_grant").play("pass, wave");
  EXPECT_THAT(scene.legal(), Contains("discard government_grant"));
  scene.play("play government_grant, to cairo");
  EXPECT_EQ(scene.hand(0).size(), 7U);
  EXPECT_EQ(scene.board.turn, 2);
}

TEST(Events, AGrantObeysTheStationLimit) {
  Scene scene(kPair);
  scene.stations("atlanta cairo lima paris tokyo delhi").hand(0, "government_grant");
  EXPECT_EQ(scene.play("play government_grant").legal("to").size(), 42U);
  scene.play("to lagos, close atlanta");
  EXPECT_EQ(scene.board.stations, scene.cities("lagos cairo lima paris tokyo delhi"));
  EXPECT_EQ(scene.board.actions_left, 4);
}

TEST(Events, AQuietNightSkipsOneInfectionStepButNoEpidemic) {
  Scene scene(kPair);
  scene.hand(0, "one_quiet_night").player_cards("epidemic paris").infection_bottom("lagos");
  scene.play("play one_quiet_night").finish_turn();
  EXPECT_EQ(scene.cubes_on("lagos"), 3);
  EXPECT_TRUE(scene.board.infection_discards.empty());
  EXPECT_EQ(scene.finish_turn().board.infection_discards.size(), 2);
}

TEST(Events, AQuietNightPlayedOnceInfectionHasBegunSkipsTheNextStep) {
  Scene scene(kPair);
  scene.hand(0, "one_quiet_night").play("pass, wait, wait, play one_quiet_night");
  EXPECT_EQ(scene.board.infection_discards.size(), 2);
  EXPECT_EQ(scene.finish_turn().board.infection_discards.size(), 2);
}

TEST(Events, ForecastOrdersTheTopSix) {
  Scene scene(kPair);
  scene.hand(0, "forecast")
      .infection_top("lima cairo paris delhi essen milan")
      .play("play forecast");
  EXPECT_EQ(scene.legal("next").size(), 6U);
  scene.play("next milan, next paris, next lima, next essen, next cairo");
  EXPECT_EQ(scene.board.actions_left, 4);
  EXPECT_EQ(scene.finish_turn().board.infection_discards, scene.cities("milan paris"));
  EXPECT_EQ(scene.finish_turn().board.infection_discards, scene.cities("milan paris lima essen"));
}

TEST(Events, ForecastTakesWhatAShortDeckHas) {
  for (const int cards : {0, 1, 2}) {
    Scene scene(kPair);
    scene.state.infection_size = cards;
    scene.hand(0, "forecast").play("play forecast");
    EXPECT_EQ(scene.legal("next").size(), cards == 2 ? 2U : 0U);
  }
}

TEST(Events, ResilientPopulationNeedsADiscardAndRemovesItForGood) {
  Scene scene(kPair);
  EXPECT_THAT(scene.hand(0, "resilient_population").legal("play"), IsEmpty());
  scene.infection_discards("lima cairo").play("play resilient_population, remove lima");
  scene.player_cards("epidemic paris").infection_bottom("lagos").finish_turn();
  EXPECT_EQ(scene.board.infection_discards, scene.cities("cairo lagos"));
}

}  // namespace
}  // namespace kibitz::pandemic
