#include <numeric>

#include "base/json.hpp"
#include "games/hanabi/encoding.hpp"
#include "games/hanabi/insights.hpp"
#include "games/hanabi/scene.hpp"

namespace kibitz::hanabi {
namespace {

TEST(Insights, CopiesThatAreGoneAreRuledOut) {
  Scene scene("", "r1 r3 r4 y4 y1 r2 r4 g1 g1 g1");
  scene.play("play 0, play 0, play 0, play 0, hint +1 1, hint +1 4, discard 0");
  EXPECT_EQ(scene.table().left[card_of(0, 3)], 0);
  EXPECT_EQ(scene.possible(0, 0, 0), "ygbp4");
}

TEST(Insights, APartnerCountsOnlyWhatBothCanSee) {
  Scene scene("players=3", "r5 y1 y1 y1 y2 b5 g1 g1 g1 g2 y5 g5 b1 b1 b1");
  scene.play("hint +1 5");
  EXPECT_EQ(scene.possible(0, 1, 0), "rbp5");
  EXPECT_EQ(scene.possible(1, 1, 0), "bp5");
  EXPECT_EQ(scene.possible(2, 1, 0), "ygbp5");
}

TEST(Insights, CardsThatUseUpTheCopiesBetweenThemRuleOthersOut) {
  Scene scene("rules=3colors", "r1 r1 r1 r2 r2 r5 g5 b5 b1 b1");
  scene.play("hint +1 5, hint +1 1, hint +1 blue");
  EXPECT_EQ(scene.possible(1, 1, 0), "rg5");
  // Seat 0 can see that the 5s are taken; seat 1 knows it from its hints alone.
  EXPECT_EQ(scene.possible(1, 0, 3), "rgb234");
}

TEST(Insights, DiscardsCutCardsOff) {
  Scene scene("", "r3 r3 r1 y1 y1 r4 r5 g1 g1 g1");
  scene.play("hint +1 red, hint +1 3, discard 0, hint +1 1");
  EXPECT_TRUE(hand_insights(scene.game(), scene.view(0), 0)[1].playable);
  EXPECT_TRUE(scene.table().critical().contains(card_of(0, 2)));
  scene.play("hint +1 5");
  EXPECT_TRUE(hand_insights(scene.game(), scene.view(1), 1)[1].last_copy);
  scene.play("hint +1 3, discard 0");
  const CardInsight five = hand_insights(scene.game(), scene.view(1), 1)[1];
  EXPECT_TRUE(five.no_longer_needed);
  EXPECT_FALSE(five.last_copy);
  EXPECT_EQ(best_possible_score(scene.game(), scene.table()), 22);
}

TEST(Insights, TheTurnsLeftBoundTheScore) {
  Scene scene("", "p1 p1 p1 p2 p2");
  EXPECT_EQ(best_possible_score(scene.game(), scene.run_down(20).table()), 15);
  Scene late("rules=3colors hand_size=6", "r1 r1 g1 g1 b1 b1 r2 g2 b2 r3 g3 b3 r4 g4 b4");
  late.run_down(11);
  EXPECT_EQ(late.table().ceiling(), 15);
  EXPECT_EQ(best_possible_score(late.game(), late.table()), 13);
}

TEST(Insights, TheTrueCardIsAlwaysPossible) {
  for (const char* settings : {"", "rules=rainbow players=3", "rules=dark_rainbow5 players=5"}) {
    const auto rules = rules_with(settings);
    const auto& game = game_of<Hanabi>(*rules);
    replay(testing::play_record(*rules, {"hat"}, 0), [&](const Match& match) {
      const State& state = state_of<Hanabi>(match);
      const View view = game.view(state, match.to_act());
      for (const Seat seat : Seats::below(game.seats())) {
        int slot = 0;
        for (const CardInsight& insight : hand_insights(game, view, seat)) {
          EXPECT_TRUE(insight.possible.contains(state.card(seat, slot++)));
        }
      }
    });
  }
}

// Swaps pairs of the cards that `seats` cannot see, wherever the hints allow it.
State rearranged(const Hanabi& game, const State& state, Seats seats, Rng& rng) {
  std::vector<std::pair<int, Cards>> hidden;
  for (const Seat seat : Seats::below(game.seats())) {
    const Hand& hand = state.table.hands[seat];
    for (const int slot : seats.without(seat).any() ? Slots() : hand.slots()) {
      hidden.emplace_back(hand.orders[slot], hand.hinted(slot));
    }
  }
  for (int order = game.next_order(state.table); order < game.variant().deck_size; ++order) {
    hidden.emplace_back(order, game.variant().identities);
  }
  Deck deck = state.cards;
  for (int swaps = 0; swaps < 200; ++swaps) {
    const auto [one, one_allows] = rng.pick(hidden);
    const auto [other, other_allows] = rng.pick(hidden);
    if (one_allows.contains(deck[other]) && other_allows.contains(deck[one])) {
      std::swap(deck[one], deck[other]);
    }
  }
  State twin = game.deal(deck);
  for (int turn = 0; turn < state.table.turn; ++turn) game.apply(twin, state.table.log[turn]);
  return twin;
}

Json last_events_of(const Hanabi& game, const State& state, Seats seats) {
  State before = game.deal(state.cards);
  for (int turn = 0; turn + 1 < state.table.turn; ++turn) game.apply(before, state.table.log[turn]);
  Joint joint;
  joint.fill(state.table.log[state.table.turn - 1]);
  Chance chance(0);
  return game.events(before, joint, chance, seats);
}

TEST(Secrets, RearrangingHiddenCardsChangesNothingThatIsShown) {
  const auto rules = rules_with("players=3 rules=rainbow");
  const auto& game = game_of<Hanabi>(*rules);
  Rng rng(1);
  int changed = 0;
  replay(testing::play_record(*rules, {"conventions"}, 0), [&](const Match& match) {
    const State& state = state_of<Hanabi>(match);
    if (state.table.turn == 0) return;
    // One time in four this is the public view.
    const Seats seats = Seats::of(rng.below(4)) & Seats::below(3);
    const State twin = rearranged(game, state, seats, rng);
    changed += twin.cards != state.cards ? 1 : 0;
    const View view = game.view(twin, seats);
    EXPECT_TRUE(view == game.view(state, seats));
    EXPECT_EQ(game.view_json(view), match.view_json(seats));
    EXPECT_EQ(game.view_text(view), match.view_text(seats));
    EXPECT_EQ(last_events_of(game, twin, seats), match.last_events(seats));
  });
  EXPECT_GT(changed, 50);
}

TEST(Secrets, GoingBackFromTheEndShowsNoHand) {
  Record record = testing::play_record(*rules_with(""), {"conventions"}, 0);
  for (int undone = 0; undone < 2; ++undone) {
    const Json hands = Scene(record).match().view_json(Seats::of(0))["hands"];
    for (const Json& card : hands[0]) EXPECT_TRUE(card["card"].is_null());
    for (const Json& card : hands[1]) EXPECT_TRUE(card["card"].is_string());
    record.history.steps.pop_back();
  }
}

TEST(Sampling, WeighsIdentitiesByTheirCopies) {
  Scene scene("", "y1 y1 y1 y2 y2 r1 g3 g3 g4 g4");
  scene.play("hint +1 red");
  Rng rng(1);
  int ones = 0;
  for (int i = 0; i < 2000; ++i)
    ones += scene.game().sample(scene.view(1), rng).card(1, 0) == 0 ? 1 : 0;
  EXPECT_NEAR(ones, 600, 70);
}

TEST(Encoding, HasTheLengthsThatModelsExpect) {
  for (const auto& [players, bits] : {std::pair{2, 658U}, {3, 956U}, {4, 1041U}, {5, 1280U}}) {
    const Scene scene("players=" + std::to_string(players), "");
    EXPECT_EQ(hle_observation(scene.game(), scene.view(0)).size(), bits);
  }
  const Scene scene("", "");
  EXPECT_EQ(sad_observation(scene.game(), scene.view(0), false).size(), 783U);
  EXPECT_THROW(hle_observation(scene.game(), scene.game().view(scene.state())),
               std::invalid_argument);
}

TEST(Encoding, MarksTheLastMoveFromTheObserversSide) {
  Scene scene("", "r1 r1 r1 r2 r2 y1 g3 y2 g4 g4");
  scene.play("hint +1 yellow");
  const auto bits = hle_observation(scene.game(), scene.view(1));
  std::vector<int> set;
  for (int bit = 253; bit < 308; ++bit) {
    if (bits[bit] != 0) set.push_back(bit - 253);
  }
  // The mover, the kind, the receiver, the colour and two slots.
  EXPECT_THAT(set, ::testing::ElementsAre(1, 4, 6, 9, 18, 20));
}

TEST(Encoding, SadWeighsKnowledgeByCopiesAndRepeatsTheLastMove) {
  Scene scene("", "r1 r1 r1 r2 r2 r3 g3 y2 g4 g4");
  scene.play("play 0, hint +1 red");
  const auto bits = hle_observation(scene.game(), scene.view(0));
  const auto values = sad_observation(scene.game(), scene.view(0), true);
  ASSERT_EQ(values.size(), 838U);
  EXPECT_EQ(std::accumulate(values.begin(), values.begin() + 125, 0.0), 0);
  EXPECT_TRUE(std::equal(bits.begin(), bits.begin() + 308, values.begin() + 125));
  EXPECT_TRUE(std::equal(bits.begin() + 253, bits.begin() + 308, values.begin() + 783));
  EXPECT_FLOAT_EQ(values[125 + 308], 2.0F / 9);
  EXPECT_FLOAT_EQ(values[125 + 308 + 4], 1.0F / 9);
  EXPECT_EQ(values[125 + 308 + 5], 0);
}

}  // namespace
}  // namespace kibitz::hanabi
