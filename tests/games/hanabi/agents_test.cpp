#include "games/hanabi/agents/conventions/conventions.hpp"
#include "games/hanabi/agents/hat/hat.hpp"
#include "games/hanabi/agents/search/belief.hpp"
#include "games/hanabi/scene.hpp"

namespace kibitz::hanabi {
namespace {

constexpr const char* kQuickSearch = "search:rollouts=1,from_deck=1";

double mean_score(const std::string& settings, const std::vector<std::string>& specs, int games) {
  const auto rules = rules_with(settings);
  double sum = 0;
  for (int i = 0; i < games; ++i) {
    const Result result = testing::play_result(*rules, specs, i);
    EXPECT_FALSE(result.fault) << settings << ": " << result.fault->detail;
    sum += result.outcome.score;
  }
  return sum / games;
}

std::vector<std::string> unusual_settings() {
  std::vector<std::string> all{"ending=play_on",
                               "ending=play_on players=5 tokens=1 hand_size=2",
                               "ending=all_or_nothing players=3 fuses=1",
                               "ending=all_or_nothing players=4 empty_hints=true tokens=16",
                               "ending=early_stop players=3 deck_plays=true first_seat=1",
                               "players=6 hand_size=6 rules=rainbow fuses=8"};
  for (const Ruleset& ruleset : rulesets()) {
    all.push_back("rules=" + std::string(ruleset.name) +
                  " players=" + std::to_string(2 + all.size() % 5));
  }
  return all;
}

TEST(Agents, PlayEveryRulesetAndOption) {
  for (const char* spec :
       {"conventions", "conventions:level=basic", "hat", "oracle", kQuickSearch}) {
    double total = 0;
    for (const std::string& settings : unusual_settings()) total += mean_score(settings, {spec}, 1);
    EXPECT_GT(total, 250) << spec;
  }
}

TEST(Agents, SurvivePartnersWhoBreakTheirConventions) {
  for (const std::string& settings : unusual_settings()) {
    // With many fuses a game lasts long enough for the misunderstandings to pile up.
    const std::string lasting =
        settings + (settings.find("fuses") == std::string::npos ? " fuses=8" : "");
    for (const char* spec : {"conventions", "conventions:level=basic", "hat", "oracle"}) {
      mean_score(lasting, {spec, "random"}, 2);
    }
    mean_score(lasting, {"conventions", "hat"}, 2);
    mean_score(lasting, {kQuickSearch, "oracle"}, 1);
  }
  mean_score("fuses=8 rules=3colors", {"search:rollouts=1", "random"}, 1);
}

TEST(Agents, KeepTheirStrength) {
  EXPECT_GT(mean_score("", {"conventions"}, 40), 23.5);
  EXPECT_GT(mean_score("players=4", {"conventions"}, 40), 23.5);
  EXPECT_GT(mean_score("players=3", {"conventions:level=basic"}, 40), 23);
  EXPECT_GT(mean_score("players=3", {"hat"}, 40), 24.7);
  EXPECT_GT(mean_score("", {"oracle"}, 10), 24.6);
}

TEST(Agents, OnlyTheOracleIsACeiling) {
  const auto rules = rules_with("");
  for (const AgentType& agent : rules->type().agents()) {
    EXPECT_EQ(make_entrant(*rules, agent.info.name).ceiling, agent.info.name == "oracle");
  }
}

TEST(Agents, KeepTheirSignatures) {
  EXPECT_EQ(testing::signature(*rules_with("players=3 rules=rainbow"), "random", 5),
            "361c4ddcf71be64c");
  EXPECT_EQ(testing::signature(*rules_with("players=3"), "conventions", 3), "a6ec6279476aaa51");
  EXPECT_EQ(testing::signature(*rules_with("players=4"), "hat", 3), "b34fddff58688e55");
  EXPECT_EQ(testing::signature(*rules_with(""), "search:rollouts=200,from_deck=6", 2),
            "8fed2dc9179b473f");
}

// Rollouts run a policy on the true state with one memory. Each seat on its own must arrive at the
// same moves, or the policy would be reading cards that it cannot see.
template <class Policy>
void expect_same_play(const Rules& rules, const Policy& policy, const std::string& spec) {
  const auto& game = game_of<Hanabi>(rules);
  for (int i = 0; i < 10; ++i) {
    const Scene apart(testing::play_record(rules, {spec}, i));
    State state = game.deal(apart.state().cards);
    auto memory = policy.begin(state.table);
    play_to_end(policy, state, memory);
    EXPECT_EQ(state.table.log, apart.table().log) << spec;
  }
}

TEST(Policies, PlayTheSameFromViewsAsFromTheTrueState) {
  for (const int players : {2, 3, 5}) {
    const auto rules = rules_with("players=" + std::to_string(players));
    const auto& game = game_of<Hanabi>(*rules);
    expect_same_play(*rules, Hat(game, fitted_weights<HatWeights>(players)), "hat");
    expect_same_play(*rules, Conventions(game, true, fitted_weights<ConventionWeights>(players)),
                     "conventions");
  }
}

TEST(Hat, AllSeatsAgreeAndAreRight) {
  const auto rules = rules_with("players=4 rules=rainbow");
  const auto& game = game_of<Hanabi>(*rules);
  const Hat hat(game, fitted_weights<HatWeights>(4));
  std::vector<Follower<Hat>> seats(4, {game, hat});
  replay(testing::play_record(*rules, {"hat"}, 0), [&](const Match& match) {
    const State& state = state_of<Hanabi>(match);
    for (const Seat seat : Seats::below(4)) {
      seats[seat].catch_up(game.view(state, Seats::of(seat)));
      EXPECT_TRUE(seats[seat].memory() == seats[0].memory());
      for (const int slot : state.table.hands[seat].slots()) {
        EXPECT_TRUE(seats[seat].memory()[seat][slot].contains(state.card(seat, slot)));
      }
    }
  });
}

TEST(Conventions, SaveALastCopyOnTheChop) {
  Scene scene("", "y3 y3 y4 y4 g3 r5 g3 g4 b4 b3");
  scene.play("hint +1 3, hint +1 3");
  for (const char* spec : {"conventions", "conventions:level=basic"}) {
    EXPECT_EQ(scene.choice(spec), "hint +1 5");
    EXPECT_EQ(scene.advice(spec)[0].reason, "Saves the r5 in seat 1's slot 0, the last copy.");
  }
}

TEST(Conventions, PlayTheFocusOfAHint) {
  Scene scene("", "y3 y3 y4 y4 g3 b4 r4 g4 r1 b3");
  scene.play("hint +1 red");
  EXPECT_EQ(scene.choice("conventions:level=basic"), "play 3");
}

TEST(Conventions, OnlyTheAdvancedLevelAnswersAFinesse) {
  Scene scene("players=3", "y3 y3 y4 y4 g3 b4 g4 g4 b3 r1 p4 p4 p3 p3 r2");
  scene.play("hint +2 red");
  EXPECT_EQ(scene.choice("conventions"), "play 4");
  EXPECT_NE(scene.choice("conventions:level=basic"), "play 4");
  EXPECT_EQ(scene.play("play 4").choice("conventions"), "play 4");
}

TEST(Conventions, TheBasicLevelNeverDiscardsOverAKnownPlayOrAKnownLastCopy) {
  const auto rules = rules_with("players=3");
  const auto& game = game_of<Hanabi>(*rules);
  int discards = 0;
  for (int i = 0; i < 10; ++i) {
    const Scene end(testing::play_record(*rules, {"conventions:level=basic"}, i));
    State state = game.deal(end.state().cards);
    for (; !state.table.over(); game.apply(state, end.table().log[state.table.turn])) {
      const Table& table = state.table;
      const Move& move = game.move(end.table().log[table.turn]);
      if (move.kind != Move::Kind::kDiscard) continue;
      ++discards;
      const Hand& hand = table.hands[table.mover];
      EXPECT_FALSE(within(hand.hinted(move.value), table.critical()));
      for (const int slot : hand.slots()) EXPECT_FALSE(within(hand.hinted(slot), table.playable()));
    }
  }
  EXPECT_GT(discards, 50);
}

TEST(Conventions, TheBasicLevelDoesNotStakeTheLastFuseOnAPartnerWhoMisledIt) {
  // The oracle never misplays, and its hints mean nothing.
  const auto rules = rules_with("");
  for (int i = 0; i < 10; ++i) {
    const Outcome outcome =
        testing::play_result(*rules, {"conventions:level=basic", "oracle"}, i).outcome;
    EXPECT_NE(outcome.ending, "strikeout");
  }
}

TEST(Conventions, EveryChoiceHasAReason) {
  const auto rules = rules_with("players=3");
  Record record = testing::play_record(*rules, {"conventions"}, 0);
  while (!record.history.steps.empty()) {
    const Step step = record.history.steps.back();
    record.history.steps.pop_back();
    const std::vector<Advice> advice = Scene(record).advice("conventions");
    EXPECT_EQ(advice[0].line[0], step.actions[step.seats.first()]);
    for (const Advice& each : advice) EXPECT_THAT(each.reason, ::testing::EndsWith("."));
  }
}

TEST(Search, BelievesWhatAPartnerDidNotSay) {
  Scene scene("", "y3 y3 y4 y4 g3 b5 r4 g4 p3 b3");
  scene.play("hint +1 5, hint +1 3, discard 2");
  const Hanabi& game = scene.game();
  const Conventions policy(game, true, fitted_weights<ConventionWeights>(2));
  Follower<Conventions> follower(game, policy);
  std::vector<Notes> memories;
  const State world =
      follower.catch_up(scene.view(1), [&](const Notes& notes) { memories.push_back(notes); });
  memories.push_back(follower.memory());
  const auto chance_of_a_play = [&](double doubt) {
    Rng rng(1);
    const HandGuesses guesses = guess_hand<Conventions>(game, policy, scene.view(1), world,
                                                        memories, {.doubt = doubt}, rng);
    double ones = 0;
    double total = 0;
    for (const HandGuesses::Guess& guess : guesses.guesses()) {
      total += guess.weight;
      if (rank_of(guess.cards[4]) == 0) ones += guess.weight;
    }
    return ones / total;
  };
  EXPECT_GT(chance_of_a_play(1), 0.3);
  EXPECT_LT(chance_of_a_play(0.03), 0.1);
}

TEST(Search, ValuesTheLastTurnExactly) {
  const auto rules = rules_with("");
  int checked = 0;
  for (int i = 0; i < 10; ++i) {
    Record record = testing::play_record(*rules, {"conventions"}, i);
    record.history.steps.pop_back();
    const Scene scene(record);
    if (scene.table().last_turns != 1) continue;
    ++checked;
    for (const Advice& advice : scene.advice("search")) {
      EXPECT_THAT(advice.reason, ::testing::HasSubstr("worlds"));
      if (scene.game().move(advice.line[0]).kind == Move::Kind::kPlay) continue;
      EXPECT_NEAR(advice.value.value() * 25, scene.table().played.size(), 1e-9);
    }
  }
  EXPECT_GT(checked, 0);
}

}  // namespace
}  // namespace kibitz::hanabi
