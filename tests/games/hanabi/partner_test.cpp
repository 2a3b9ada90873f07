#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/json.hpp"
#include "core/extensions/partners.hpp"
#include "core/extensions/teamwork.hpp"
#include "games/hanabi/agents/habits/habit_play.hpp"
#include "games/hanabi/agents/partner/inference.hpp"
#include "games/hanabi/scene.hpp"

namespace kibitz::hanabi {
namespace {

constexpr const char* kQuickPartner = "partner:budget=0";

struct TeamResults {
  double mean = 0;
  int strikeouts = 0;
};

TeamResults team_results(const std::string& settings, const std::vector<std::string>& specs,
                         int games) {
  const auto rules = rules_with(settings);
  TeamResults results;
  for (int i = 0; i < games; ++i) {
    const Result result = testing::play_result(*rules, specs, i);
    EXPECT_FALSE(result.fault) << settings << ": " << result.fault->detail;
    results.mean += result.outcome.score / games;
    results.strikeouts += result.outcome.ending == "strikeout" ? 1 : 0;
  }
  return results;
}

double reading_chance(const Scene& scene, Seat seat, std::initializer_list<Reads> among,
                      const Impressions& earlier = {}) {
  Rng rng(1);
  const auto chances =
      Inference(scene.game(), scene.view(scene.table().mover), earlier, rng).readings(seat);
  double sum = 0;
  for (const Reads reads : among) sum += chances[static_cast<std::size_t>(reads)];
  return sum;
}

const Teamwork& teamwork() { return *test_catalog().game("hanabi").extension<Teamwork>(); }

Json meaning_of(const Scene& scene, const std::string& move, const std::string& spec = "partner") {
  return teamwork().meaning(scene.match(), scene.match().rules().parse_move(move).value(), spec);
}

// The scores that the original programs reach with themselves, over 100 games each.
TEST(Population, ScoresAsTheOriginalsDo) {
  for (const auto& [name, score] : {std::pair{"internal", 11.2},
                                    {"outer", 14.1},
                                    {"iggi", 16.8},
                                    {"piers", 16.9},
                                    {"van_den_bergh", 13.8},
                                    {"flawed", 0}}) {
    EXPECT_NEAR(team_results("", {name}, 100).mean, score, 0.9) << name;
  }
}

TEST(Population, ScansPlacesAndNotAges) {
  // The y1 takes the place of the card that seat 1 discards, ahead of the older r1.
  Scene later("", "y3 y3 y4 y4 g3 b4 g4 g4 b3 r1 y1");
  later.play("hint +1 4, discard 0, hint +1 1, hint +1 3");
  EXPECT_EQ(later.choice("iggi"), "hint +1 yellow");
}

TEST(Newcomer, PlaysTheCardThatItsHabitPicks) {
  Scene scene("", "y3 y3 y4 y4 g3 b4 r2 g4 r1 b3");
  scene.play("hint +1 red");
  EXPECT_EQ(scene.choice("newcomer:slips=0"), "play 3");
  EXPECT_EQ(scene.choice("newcomer:slips=0,plays=oldest"), "play 1");
  EXPECT_EQ(scene.choice("newcomer:slips=0,plays=only"), "discard 0");
  EXPECT_THAT(scene.choice("newcomer:slips=1"), ::testing::StartsWith("discard"));
}

TEST(Partner, PlaysEveryRulesetBesideADifferentStrangerInEachSeat) {
  const std::vector<std::string>& strangers =
      test_catalog().game("hanabi").extension<Partners>()->specs;
  std::vector<std::string> all{"ending=play_on",
                               "ending=play_on players=5 tokens=1 hand_size=2",
                               "ending=all_or_nothing players=3 fuses=1",
                               "ending=all_or_nothing players=4 empty_hints=true tokens=16",
                               "ending=early_stop players=3 deck_plays=true first_seat=1",
                               "players=6 hand_size=6 rules=rainbow fuses=8"};
  for (const Ruleset& ruleset : rulesets()) {
    all.push_back("rules=" + std::string(ruleset.name) +
                  " fuses=8 players=" + std::to_string(2 + all.size() % 5));
  }
  std::size_t next = 0;
  double total = 0;
  for (const std::string& settings : all) {
    std::vector<std::string> specs{"partner:budget=3000"};
    while (std::ssize(specs) < rules_with(settings)->seats()) {
      specs.push_back(strangers[next++ % strangers.size()]);
    }
    total += team_results(settings, specs, 1).mean;
    for (const std::string& stranger : strangers) team_results(settings, {stranger}, 1);
  }
  EXPECT_GT(total, 100);
}

TEST(Partner, GetsOnWithStrangers) {
  int strikeouts = 0;
  for (const char* stranger :
       {"iggi", "outer", "van_den_bergh", "newcomer", "newcomer:plays=oldest",
        "newcomer:plays=every,hints=any", "conventions:level=basic"}) {
    const TeamResults results = team_results("", {kQuickPartner, stranger}, 12);
    EXPECT_GT(results.mean, 16) << stranger;
    strikeouts += results.strikeouts;
  }
  EXPECT_LE(strikeouts, 3);
  EXPECT_GT(team_results("", {kQuickPartner}, 12).mean, 22);
}

TEST(Partner, NeverStakesTheLastFuseOnAGuess) {
  Scene scene("fuses=1", "y3 y3 y4 y4 g3 b4 g4 g4 b3 r1");
  scene.play("hint +1 red");
  EXPECT_THAT(scene.choice("partner"), ::testing::Not(::testing::StartsWith("play")));
  EXPECT_EQ(team_results("fuses=1", {kQuickPartner, "iggi"}, 10).strikeouts, 0);
}

TEST(Partner, TrustsAPlainHintWithAFuseToSpare) {
  Scene scene("", "y3 y3 y4 y4 g3 b4 g4 g4 b3 r1");
  EXPECT_EQ(scene.play("hint +1 red").choice("partner"), "play 4");
}

TEST(Partner, OpensWithAHintThatNobodyMisreads) {
  // Red would ask for the r1 only of those who play the newest card.
  EXPECT_EQ(Scene("", "y3 y3 y4 y4 g3 b4 r4 g4 r1 b3").choice("partner"), "hint +1 1");
}

TEST(Partner, NoticesWhetherASaveWasKeptOrPlayed) {
  const auto knows_saves = [](const std::string& answer) {
    Scene scene("first_seat=1", "r1 y3 y4 y4 g3 b2 g4 g4 b3 p4 p3 p3 r4 b4");
    scene.play("hint +1 1, play 0, hint +1 yellow, hint +1 2, " + answer);
    return reading_chance(scene, 1, {Reads::kSaves, Reads::kFinesses});
  };
  EXPECT_GT(knows_saves("discard 1"), 3 * knows_saves("play 0"));
}

TEST(Partner, NoticesAnIgnoredHintAndSpellsTheCardOut) {
  Scene scene("", "y3 y3 y4 y4 g3 b4 g4 g4 b3 r1 p4 p4 p3 p3");
  scene.play("hint +1 red, discard 0");
  EXPECT_GT(reading_chance(scene, 1, {Reads::kFacts, Reads::kOdds}), 0.5);
  EXPECT_EQ(scene.choice("partner"), "hint +1 1");
}

TEST(Partner, NoticesThatEarlierHintsWereForgotten) {
  // The hint for the g1 showed that the r2 is no 1, and yet it is played for one.
  Scene scene("", "y3 y3 y4 y4 g3 b4 g4 r2 b3 g1 p4 p3 p3");
  const auto crude = [&] {
    return reading_chance(scene, 1,
                          {Reads::kEveryForgetful, Reads::kNewestForgetful, Reads::kOldestForgetful,
                           Reads::kNewestHeedless, Reads::kOldestHeedless, Reads::kEveryOrWarning});
  };
  scene.play("hint +1 1, play 4");
  EXPECT_LT(crude(), 0.4);
  scene.play("hint +1 red, play 2");
  EXPECT_GT(crude(), 0.8);
  EXPECT_LT(reading_chance(scene, 1, {Reads::kSaves, Reads::kFinesses}), 0.02);
}

TEST(Partner, DoesNotOpenWithABlindPlay) {
  // Every hint may be misread here.
  EXPECT_THAT(Scene("", "p2 g3 b4 y2 g1 y4 g2 g2 y4 p2").choice("partner"),
              ::testing::StartsWith("hint"));
}

TEST(Partner, GivesAFinesseOnlyToThoseWhoKnowThem) {
  const Scene scene("players=3", "y3 y3 y4 y4 g3 b4 g4 g4 b3 r1 p4 p4 p3 p3 r2");
  EXPECT_NE(scene.choice("partner"), "hint +2 red");
  const std::string expert = "jjjjjjjjjjjjjjajjjjajjjjjjjjjjjjjjjaj";
  const std::string spec = "partner:memory=" + expert + '+' + expert + '+' + expert;
  EXPECT_THAT(scene.choice(spec), ::testing::StartsWith("hint +2"));
  Scene called("players=3", "y3 y3 y4 y4 g3 b4 g4 g4 b3 r1 p4 p4 p3 p3 r2");
  EXPECT_EQ(called.play("hint +2 red").choice(spec), "play 4");
}

TEST(Partner, AdvisesWithAValueAndAReasonForEveryLegalMove) {
  Scene scene("", "y3 y3 y4 y4 g3 b5 g4 g4 b3 r1");
  const std::vector<Advice> advice = scene.play("hint +1 1").advice("reviewer");
  EXPECT_EQ(advice.size(), scene.match().legal(1).size());
  EXPECT_EQ(scene.game().move_text(advice[0].line[0]), "play 4");
  EXPECT_GT(advice[0].value.value(), 0.6);
  EXPECT_GT(advice[0].value.value(), advice.back().value.value() + 0.02);
  for (const Advice& each : advice) EXPECT_THAT(each.reason, ::testing::EndsWith("."));
}

// Rollouts work on whole states, so the rules of thumb must keep their eyes off the hidden cards.
TEST(Partner, ImaginedPlayersDoNotLookAtTheirOwnCards) {
  const auto rules = rules_with("players=3");
  const auto& game = game_of<Hanabi>(*rules);
  TableHabits habits;
  habits.fill({Reads::kFinesses, Gives::kFinesses});
  Rng rng(1);
  replay(testing::play_record(*rules, {"newcomer:plays=taught"}, 0), [&](const Match& match) {
    if (match.over()) return;
    const State& state = state_of<Hanabi>(match);
    const View view = game.view(state, match.to_act());
    const State other = game.sample(view, rng);
    const TableBeliefs beliefs =
        GameReading(game, view, state.table.mover, {}).beliefs(Reads::kFinesses);
    EXPECT_EQ(Response(game, habits, state, beliefs).choose(),
              Response(game, habits, other, beliefs).choose());
    Rng first(2);
    Rng second(2);
    EXPECT_EQ(habit_move(game, habits[0], state, beliefs, first),
              habit_move(game, habits[0], other, beliefs, second));
  });
}

TEST(Teamwork, SaysWhatAHintMeantAndNoMore) {
  Scene scene("", "y3 y3 y4 y4 g3 b5 r4 g4 r1 b3");
  const Json play = meaning_of(scene, "hint +1 1");
  EXPECT_EQ(play["text"], "Play this");
  EXPECT_EQ(play["orders"], Json({8}));
  // The hint does not say which 5 it is.
  EXPECT_EQ(meaning_of(scene, "hint +1 5")["text"], "Keep this: it is the last of its kind");
  EXPECT_EQ(meaning_of(scene, "hint +1 4")["says"], "nothing");
  EXPECT_TRUE(meaning_of(scene, "play 0").is_null());
  EXPECT_TRUE(meaning_of(scene, "hint +1 1", "hat").is_null());

  // A blind misplay suggests a gambler, whom the hint also talks out of the other cards.
  Scene rash("first_seat=1", "y3 y3 y4 y4 g3 p2 r4 g4 r1 b3 b4");
  EXPECT_EQ(meaning_of(rash.play("play 0"), "hint +1 1")["text"], "Play this");

  Scene lost("first_seat=1", "b3 y3 y4 y4 g3 b3 r4 g4 r2 p4 p2");
  lost.play("hint +1 4, discard 0, hint +1 green");
  EXPECT_EQ(meaning_of(lost, "hint +1 3")["text"], "Keep this: it is the last blue 3");
}

TEST(Teamwork, ReadsAMemoryBack) {
  const std::string stored = "abcdefghijabcdedcbaabcdeabcdefghijabc";
  EXPECT_EQ(Impression::from_text(stored).text(), stored);
  EXPECT_THROW(Impression::from_text(stored + "d"), InputError);
}

TEST(Teamwork, CarriesWhatItLearnedIntoTheNextGame) {
  const auto rules = rules_with("");
  const Scene end(testing::play_record(*rules, {kQuickPartner, "iggi"}, 0));
  const std::string memory = teamwork().memory_after(end.match(), 0, "partner");
  const Scene fresh("", "");
  EXPECT_LT(reading_chance(fresh, 1, {Reads::kFacts}), 0.3);
  EXPECT_GT(reading_chance(fresh, 1, {Reads::kFacts}, parse_impressions(memory)), 0.8);
  const std::string spec = teamwork().with_memory(kQuickPartner, memory);
  EXPECT_EQ(spec, "partner:memory=" + memory + ",budget=0");
  EXPECT_NO_THROW(make_entrant(*rules, spec));
  EXPECT_EQ(teamwork().with_memory("partner", "from another release"), "partner");
  EXPECT_EQ(teamwork().with_memory("hat", memory), "hat");
  EXPECT_THROW(make_entrant(*rules, "partner:memory=abc"), InputError);
}

}  // namespace
}  // namespace kibitz::hanabi
