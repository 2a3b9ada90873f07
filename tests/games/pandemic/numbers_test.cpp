#include <set>

#include "base/json.hpp"
#include "games/pandemic/scene.hpp"

// The options that change the rules' numbers.

namespace kibitz::pandemic {
namespace {

State first_state(const std::string& settings) {
  return state_of<Pandemic>(*rules_for(settings)->start(1));
}

std::string refusal_of(const std::string& settings) {
  return testing::refusal([&] { rules_for(settings); });
}

TEST(Numbers, ATurnHasTheChosenActions) {
  EXPECT_EQ(first_state("actions=6").board.actions_left, 6);
  Scene scene("actions=2 events=none");
  scene.board.actions_left = 2;
  scene.play("drive chicago, drive atlanta");
  EXPECT_EQ(scene.board.current, 1);
  EXPECT_EQ(scene.board.actions_left, 2);
}

TEST(Numbers, AHandOverTheChosenLimitDiscards) {
  Scene small("hand_limit=5 events=none");
  small.hand(0, "paris essen milan london").play("pass");
  EXPECT_EQ(small.board.choice, Choice::kDiscard);
  Scene large("hand_limit=9 events=none");
  large.hand(0, "paris essen milan london lima cairo delhi").play("pass");
  EXPECT_EQ(large.board.hand_size(0), 9);
  EXPECT_EQ(large.board.current, 1);
}

TEST(Numbers, ACureTakesTheChosenCardsAndTheScientistOneFewer) {
  EXPECT_THAT(Scene("cure_cards=3 roles=medic").hand(0, "paris essen").legal("cure"), IsEmpty());
  EXPECT_THAT(Scene("cure_cards=3 roles=medic").hand(0, "paris essen milan").legal("cure"),
              ElementsAre("cure blue"));
  EXPECT_THAT(Scene("cure_cards=3 roles=scientist").hand(0, "paris essen").legal("cure"),
              ElementsAre("cure blue"));
  EXPECT_THAT(Scene("cure_cards=1 roles=scientist").legal("cure"), IsEmpty());
}

TEST(Numbers, TheChosenOutbreakLoses) {
  for (const int limit : {1, 2}) {
    Scene scene("roles=medic+scientist outbreak_limit=" + std::to_string(limit));
    scene.cubes("lima", 3).infection_top("lima").finish_turn();
    EXPECT_EQ(scene.board.ending, limit == 1 ? Ending::kOutbreaks : Ending::kNone);
  }
}

TEST(Numbers, AStationMovesOnceAllStand) {
  Scene scene("stations=1");
  scene.pawn(0, "paris").hand(0, "paris").play("build");
  EXPECT_THAT(scene.legal(), ElementsAre("close atlanta"));
}

TEST(Numbers, TheLastInfectionRateStays) {
  for (const auto& [epidemics, cards] : {std::pair(0, 1), {1, 5}, {3, 5}}) {
    Scene scene("infection_rates=1+5 roles=medic+scientist");
    scene.board.epidemics = static_cast<std::uint8_t>(epidemics);
    EXPECT_EQ(scene.finish_turn().board.infection_discards.size(), cards);
  }
}

TEST(Numbers, TheStartHasTheChosenCubesAndCards) {
  const Board board = first_state("start_cubes=3+1+1 start_cards=6").board;
  EXPECT_EQ(board.cubes(), 5);
  EXPECT_EQ(board.infection_discards.size(), 3);
  EXPECT_EQ(board.hand_size(1), 6);
  EXPECT_EQ(first_state("start_cubes=none").board.cubes(), 0);
  EXPECT_EQ(first_state("players=1").board.hand_size(0), 4);
}

TEST(Numbers, WithoutEradicationACuredDiseaseReturns) {
  Scene scene("eradication=false roles=scientist+researcher");
  scene.hand(0, "paris essen milan london").infection_top("madrid").play("cure blue").finish_turn();
  EXPECT_TRUE(scene.board.eradicated.empty());
  EXPECT_EQ(scene.cubes_on("madrid"), 1);
}

TEST(Numbers, WithoutEpidemicsTheDeckHoldsEveryOtherCard) {
  const State state = first_state("epidemics=0 events=none");
  const std::set deck(state.player_deck.begin(), state.player_deck.begin() + state.board.deck_size);
  EXPECT_EQ(deck.size(), 40);
  for (const City city : state.board.undrawn) EXPECT_TRUE(deck.contains(card_of(city)));
}

TEST(Numbers, WhatCannotBePlayedIsRefusedWithTheReason) {
  EXPECT_THAT(refusal_of("hand_limit=4"), HasSubstr("nobody could hold a cure"));
  EXPECT_NO_THROW(rules_for("hand_limit=4 roles=scientist"));
  EXPECT_THAT(refusal_of("start_cards=8"), HasSubstr("cannot start with 8"));
  EXPECT_THAT(refusal_of("start_cards=-1"), HasSubstr("auto, or a whole number"));
  EXPECT_THAT(refusal_of("start_cards=12 hand_limit=12 players=5"), HasSubstr("too small"));
  EXPECT_THAT(refusal_of("start_cubes=4+3"), HasSubstr("from 0 to 3"));
  EXPECT_THAT(refusal_of("infection_rates=2+x"), HasSubstr("joined by +"));
  EXPECT_THAT(refusal_of("infection_rates=+"), HasSubstr("1 to 11 numbers"));
}

TEST(Numbers, SpellingDoesNotTellTwoGamesApart) {
  const GameType& type = pandemic_catalog().game("pandemic");
  EXPECT_EQ(
      type.rules({{"infection_rates", "2, 2, 2, 3 3 + 4+4"}, {"start_cards", "Auto"}})->identity(),
      type.rules()->identity());
}

TEST(Numbers, APositionFollowsThem) {
  const auto rules_with = [](const std::string& hand_limit) {
    return pandemic_catalog()
        .game("pandemic")
        .rules({{"hand_limit", hand_limit},
                {"actions", "6"},
                {"cure_cards", "3"},
                {"position",
                 "epidemics: 0 of 0; medic in cairo: paris, essen, milan, lima, tokyo, osaka, "
                 "seoul, delhi"}});
  };
  const Board board = state_of<Pandemic>(*rules_with("8")->start(1)).board;
  EXPECT_EQ(board.actions_left, 6);
  EXPECT_EQ(board.cards_for_cure(0), 3);
  EXPECT_THAT(testing::refusal([&] { rules_with("7"); }), HasSubstr("at most 7 cards"));
}

TEST(Numbers, TheViewGivesThem) {
  Scene scene("hand_limit=9 cure_cards=4 epidemics=2 infection_rates=1+3 roles=scientist");
  const Json view = scene.game.view_json(scene.view());
  EXPECT_EQ(view["numbers"]["hand_limit"], 9);
  EXPECT_EQ(view["numbers"]["infection_rates"], Json({1, 3, 3}));
  EXPECT_EQ(view["players"][0]["cure_cards"], 3);
}

TEST(Numbers, EveryAgentPlaysAtTheirEnds) {
  for (const char* settings :
       {"players=1 epidemics=0 start_cubes=none start_cards=0 infection_rates=0+1",
        "players=1 rules=paindemic actions=1 stations=1 outbreak_limit=1",
        "players=3 hand_limit=1 cure_cards=1 eradication=false actions=2",
        "players=5 hand_limit=16 start_cards=8 cure_cards=10 actions=10 stations=64 "
        "outbreak_limit=99 infection_rates=10 cubes=192"}) {
    const auto rules = rules_for(settings);
    testing::check_game(pandemic_catalog(), *rules, 2);
    for (const char* spec :
         {"scripted", "greedy", "mcts:simulations=8", "mcts:moves=macro,simulations=4",
          "astar:expansions=3,futures=1", "rhea:generations=1,futures=1", "planner:width=2",
          "lookahead:width=2,playouts=2,futures=1,playout_width=1"}) {
      EXPECT_FALSE(testing::play_result(*rules, {spec}, 0).fault) << settings << ' ' << spec;
    }
  }
}

}  // namespace
}  // namespace kibitz::pandemic
