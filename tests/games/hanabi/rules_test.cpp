#include "base/error.hpp"
#include "base/json.hpp"
#include "games/hanabi/scene.hpp"

namespace kibitz::hanabi {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Suite, EveryRulesetAndOptionPasses) {
  for (const char* settings :
       {"", "players=6 rules=rainbow", "players=3 rules=unicorn empty_hints=true first_seat=2",
        "players=4 rules=6colors hand_size=6 tokens=1 fuses=1 strikeout=keep"}) {
    testing::check_game(test_catalog(), *rules_with(settings), 1);
  }
  for (const char* settings :
       {"ending=play_on", "ending=early_stop deck_plays=true", "ending=all_or_nothing"}) {
    const auto rules = rules_with(std::string("rules=3colors hand_size=3 ") + settings);
    testing::check_game(test_catalog(), *rules, 1, "conventions");
  }
}

TEST(Suite, ARecordOfVersion1StillOpens) {
  EXPECT_EQ(testing::frozen_ending(test_catalog(), "hanabi"), "perfect");
}

TEST(Rules, DecksAndHandsHaveTheirSizes) {
  for (const auto& [settings, deck] : {std::pair{"", 40},
                                       {"rules=6colors players=3", 45},
                                       {"rules=unicorn players=4", 39},
                                       {"rules=rainbow players=6", 36},
                                       {"rules=unicorn5 players=5 hand_size=3", 30}}) {
    EXPECT_EQ(Scene(settings, "").table().deck, deck) << settings;
  }
}

TEST(Rules, ImpossibleSettingsAreExplained) {
  EXPECT_THAT([] { rules_with("first_seat=2"); },
              ThrowsMessage<InputError>(HasSubstr("seats 0 to 1")));
  EXPECT_THAT([] { rules_with("rules=3colors players=6 hand_size=5"); },
              ThrowsMessage<InputError>(HasSubstr("hand_size can be 4 at most")));
}

TEST(Rules, TokensAreSpentAndReturned) {
  Scene scene("tokens=1", "r1 r3 r5 y1 y1 r2 r4 g1 g1 g1");
  EXPECT_FALSE(scene.allows("discard 0"));
  scene.play("play 0, play 0, play 0, hint +1 5");
  EXPECT_FALSE(scene.allows("hint +1 4"));
  scene.play("discard 1, play 0, hint +1 1, play 0, play 0");
  EXPECT_EQ(scene.table().height(0), 5);
  EXPECT_EQ(scene.table().tokens, 1);
}

TEST(Rules, AFiveReturnsNoTokenBeyondTheLimit) {
  Scene scene("", "r1 r3 r5 y1 y1 r2 r4");
  scene.play("play 0, play 0, play 0, play 0, play 0");
  EXPECT_EQ(scene.table().height(0), 5);
  EXPECT_EQ(scene.table().tokens, 8);
}

TEST(Rules, AHintMustTouchACardUnlessEmptyOnesAreAllowed) {
  EXPECT_FALSE(Scene("", "").allows("hint +1 blue"));
  Scene scene("empty_hints=true", "");
  scene.play("hint +1 blue");
  EXPECT_TRUE((scene.table().hands[1].hinted(0) & cards_of_suit(3)).empty());
}

TEST(Rules, TheScoreAfterAStrikeoutIsAnOption) {
  for (const auto& [settings, score] : {std::pair{"", 0}, {"strikeout=keep", 1}}) {
    Scene scene(settings, "r1 y5 g5 b5 p5 y4 g4");
    scene.play("play 0, hint +1 5, play 0, play 0");
    EXPECT_EQ(scene.table().tokens, 7);
    EXPECT_FALSE(scene.match().over());
    scene.play("play 0");
    EXPECT_EQ(scene.match().outcome().ending, "strikeout");
    EXPECT_EQ(scene.match().outcome().score, score);
  }
}

TEST(Rules, AHintAsTheLastTurnEndsTheGame) {
  Scene scene("players=3", "");
  scene.run_down(0);
  const Seat drawer = scene.table().last.seat;
  for (int turn = 0; turn < 3; ++turn) {
    ASSERT_FALSE(scene.match().over());
    scene.match().apply(scene.match().legal(scene.table().mover).back());
  }
  EXPECT_EQ(scene.table().last.seat, drawer);
  EXPECT_NE(scene.table().last.touched, 0);
  EXPECT_EQ(scene.match().outcome().ending, "out of cards");
}

TEST(Rules, PlayingOnLeavesEachSeatOneCard) {
  Scene scene("ending=play_on", "");
  scene.run_down(0);
  while (!scene.match().over()) {
    const auto legal = scene.match().legal(scene.table().mover);
    scene.match().apply(scene.allows("discard 0") ? legal.front() : legal.back());
  }
  EXPECT_EQ(scene.table().hands[0].size, 1);
  EXPECT_EQ(scene.table().hands[1].size, 1);
}

TEST(Rules, AllOrNothingEndsWithTheFirstLostCard) {
  Scene scene("ending=all_or_nothing", "r1 y5");
  scene.play("play 0, hint +1 5, discard 0");
  EXPECT_EQ(scene.match().outcome().ending, "perfect score missed");
  EXPECT_EQ(scene.match().outcome().score, 0);
}

TEST(Rules, AnEarlyStopComesWhenNothingCanScore) {
  Scene scene("ending=early_stop rules=3colors fuses=8", "r2 r2 g2 g2 b2 r1 g1 b1 r5 g5 b2");
  scene.play("play 0, hint +1 2, play 0, hint +1 2, play 0, hint +1 2, play 0, hint +1 2");
  scene.play("play 0, hint +1 2, play 0, play 0, hint +1 1, play 0, hint +1 1");
  EXPECT_FALSE(scene.match().over());
  scene.play("play 0");
  EXPECT_EQ(scene.match().outcome().ending, "no plays left");
  EXPECT_EQ(scene.match().outcome().score, 3);
}

TEST(Rules, TheLastCardOfTheDeckMayBePlayedWhetherOrNotItFits) {
  EXPECT_FALSE(Scene("", "").run_down(1).allows("play deck"));
  // The stacked cards leave a blue 1 at the bottom of one deck; the other ends with a 5.
  const std::string fitting = "b2 b2 b3 b3 b4 b4 b5";
  for (const auto& [top, score] : {std::pair{fitting, 1}, {std::string(), 0}}) {
    Scene scene("deck_plays=true rules=3colors", top);
    EXPECT_FALSE(scene.run_down(2).allows("play deck"));
    const auto hands = scene.run_down(1).table().hands;
    scene.play("play deck");
    EXPECT_EQ(scene.table().hands, hands);
    EXPECT_EQ(scene.table().played.size(), score);
    EXPECT_EQ(scene.table().fuses, 2 + score);
    EXPECT_EQ(scene.table().last_turns, 2);
  }
}

TEST(Rainbow, IsTouchedByEveryColourAndNamedByNone) {
  Scene scene("rules=rainbow", "r1 r1 r1 r2 r2 m1 m2 m3 m4 m5");
  EXPECT_FALSE(scene.match().rules().parse_move("hint +1 rainbow"));
  EXPECT_EQ(scene.match().rules().action_count(), 20);
  scene.play("hint +1 green");
  EXPECT_EQ(scene.match().last_events({})[0]["slots"], Json({0, 1, 2, 3, 4}));
  scene.play("play 0");
  EXPECT_EQ(scene.table().height(5), 1);
  EXPECT_EQ(scene.table().height(2), 0);
}

TEST(Rainbow, StaysPossibleAfterOneColourAndIsRuledOutByAMiss) {
  Scene scene("rules=rainbow", "y1 y1 y2 y2 y3 m1 r1 g1 g1 g1");
  scene.play("hint +1 red");
  EXPECT_EQ(scene.possible(0, 1, 0), "rm12345");
  EXPECT_EQ(scene.possible(0, 1, 2), "ygbp12345");
  scene.play("hint +1 1, hint +1 green");
  EXPECT_EQ(scene.possible(1, 1, 0), "m12345");
  EXPECT_EQ(scene.possible(1, 1, 1), "r12345");
}

TEST(Events, TellWhatEachSeatSaw) {
  Scene scene("", "r5 r1 r1 r1 r2 y1 y1 y1 y2 y2 b4");
  scene.play("play 0");
  const Json own = scene.match().last_events(Seats::of(0));
  EXPECT_EQ(own[0]["text"],
            "Seat 0 misplays red 5 from slot 0. Fuses left: 2. It was the last copy: 24 fireworks "
            "at most.");
  EXPECT_EQ(own[0]["points_lost"], 1);
  EXPECT_EQ(own[0]["refunded"], false);
  EXPECT_EQ(own[1]["text"], "Seat 0 draws a card.");
  EXPECT_EQ(scene.match().last_events(Seats::of(1))[1]["card"], "b4");
  EXPECT_EQ(scene.match().last_events({}), own);
  scene.play("hint +1 blue");
  EXPECT_EQ(scene.match().last_events({})[0]["slots"], Json::array({4}));
  EXPECT_EQ(scene.match().last_events({})[0]["orders"], Json::array({10}));
}

}  // namespace
}  // namespace kibitz::hanabi
