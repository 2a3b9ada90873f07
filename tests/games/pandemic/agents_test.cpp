#include <set>
#include <tuple>

#include "games/pandemic/scene.hpp"

namespace kibitz::pandemic {
namespace {

// Every honest agent, on a small budget.
const Words kQuickAgents = {
    "random",
    "scripted",
    "greedy",
    "mcts:simulations=8",
    "mcts:simulations=3,moves=macro,leaf=scripted",
    "mcts:simulations=2,leaf=random",
    "astar:expansions=8,futures=1",
    "rhea:generations=2,futures=1,turns=2",
    "policy_rhea:generations=2,futures=1,turns=2",
    "planner:width=4",
    "value:width=3,futures=2",
    "lookahead:width=3,futures=1,playouts=2,candidates=2,depth=1,playout_width=1"};

// An agent's moves in the first turn of a position, without its waits.
Words planned_turn(const std::string& spec, const std::string& position) {
  const auto rules = pandemic_catalog().game("pandemic").rules({{"position", position}});
  const auto match = rules->start(1);
  const auto player = make_entrant(*rules, spec).make_player();
  const Perspective all(*match, Seats::below(rules->seats()));
  player->begin(all, 1);
  Words moves;
  while (!match->over() && state_of<Pandemic>(*match).board.stage == Stage::kActions &&
         moves.size() < 9 && state_of<Pandemic>(*match).board.current == 0) {
    const Action move = player->act(all, match->to_act().first());
    if (Move(move).verb < Verb::kWait) moves.push_back(rules->move_text(move));
    match->apply(move);
  }
  return moves;
}

TEST(Agents, EachPlaysEveryVariantAloneAndBesideAStranger) {
  int index = 0;
  for (const std::string& spec : kQuickAgents) {
    for (const char* settings :
         {"rules=paindemic players=3", "players=5 epidemics=6",
          "roles=dispatcher+operations_expert+contingency_planner cubes=40"}) {
      for (const Words& team : {Words{spec}, Words{spec, "random"}}) {
        const Result result = testing::play_result(*rules_for(settings), team, index++);
        EXPECT_FALSE(result.fault) << spec << ", " << settings << ": " << result.fault->detail;
      }
    }
  }
}

TEST(Agents, NoChoiceChangesWhenTheHiddenCardsAreShuffled) {
  const auto rules = rules_for("players=3");
  const Seats all = Seats::below(3);
  const Record record = testing::play_record(*rules, {"scripted"}, 2);
  Rng rng(1);
  replay(record, [&](const Match& match) {
    if (match.over() || match.steps().size() % 5 != 0) return;
    const auto shuffled = match.sample(all, rng);
    for (const std::string& spec : kQuickAgents) {
      const auto player = make_entrant(*rules, spec).make_player();
      const auto choice = [&](const Match& world) {
        player->begin({world, all}, 7);
        return player->act({world, all}, world.to_act().first());
      };
      EXPECT_EQ(choice(*shuffled), choice(match)) << spec;
    }
  });
}

// People play events at moments that no agent would choose, and then ask for advice or a review.
TEST(Agents, EachAdvisesOnEveryKindOfDecision) {
  const auto rules = rules_for("roles=dispatcher+operations_expert+contingency_planner");
  std::set<std::tuple<Stage, Choice, bool>> met;
  for (int game = 0; game < 300; ++game) {
    replay(testing::play_record(*rules, {"random"}, game), [&](const Match& match) {
      const Board& board = state_of<Pandemic>(match).board;
      const Seat seat = board.decider;
      if (match.over() || !met.emplace(board.stage, board.choice, seat == board.current).second)
        return;
      for (const std::string& spec : kQuickAgents) {
        const auto player = make_entrant(*rules, spec).make_player();
        for (const Seats seats : {Seats::below(3), Seats::of(seat)}) {
          player->begin({match, seats}, 1);
          const std::vector<Advice> advice = player->advise({match, seats}, seat);
          EXPECT_FALSE(advice.empty()) << spec;
          for (const Advice& choice : advice) {
            EXPECT_TRUE(match.accepts(seat, choice.line.at(0))) << spec;
            EXPECT_NEAR(choice.value.value_or(0), 0.5, 0.5) << spec;
          }
        }
      }
    });
  }
  EXPECT_TRUE(met.contains({Stage::kActions, Choice::kRemove, true}));
  EXPECT_TRUE(met.contains({Stage::kActions, Choice::kForecast, false}));
}

TEST(Agents, ThePlannerBeatsTheScriptWhichBeatsChance) {
  const auto rules = rules_for("rules=paindemic");
  const int scripted = testing::count_wins(*rules, {"scripted"}, 30);
  EXPECT_GT(scripted, testing::count_wins(*rules, {"random"}, 30));
  EXPECT_GT(testing::count_wins(*rules, {"planner:width=20"}, 30), scripted + 8);
}

// The agents that plan whole turns, on their usual budget and on a small one.
class Planning : public ::testing::TestWithParam<std::pair<std::string, std::string>> {};
INSTANTIATE_TEST_SUITE_P(Agents, Planning,
                         ::testing::Values(std::pair("planner", "planner:width=12"),
                                           std::pair("value", "value:width=8,futures=4")),
                         [](const auto& agent) { return agent.param.first; });

TEST(Planner, FindsACureThatNeedsASharedCardAndAnotherSeatsAirlift) {
  const Words moves =
      planned_turn("planner",
                   "epidemics: 0 of 4; actions: 3; scientist in santiago: paris, essen, milan;"
                   "medic in chicago: chicago, airlift; player discards: lima, lagos, tokyo");
  EXPECT_THAT(moves,
              ElementsAre("airlift 0", "to chicago", "take chicago", "drive atlanta", "cure blue"));
}

TEST_P(Planning, TreatsTheFullCityThatIsKnownToComeNext) {
  for (const std::string city : {"miami", "chicago"}) {
    const Words moves = planned_turn(
        GetParam().first,
        "epidemics: 1 of 4; actions: 2; scientist in atlanta: tokyo, osaka; researcher in delhi: "
        "cairo;"
        "player discards: lima, lagos, seoul, manila, paris, essen; 3 cubes: miami, chicago; on "
        "top: sydney, " +
            city);
    ASSERT_FALSE(moves.empty());
    EXPECT_EQ(moves[0], "drive " + city);
  }
}

TEST_P(Planning, UsesEveryEventAndRolePower) {
  const auto rules =
      rules_for("roles=dispatcher+operations_expert+contingency_planner+researcher epidemics=5");
  std::set<std::string> used;
  for (int i = 0; i < 6; ++i) {
    for (const Step& step : testing::play_record(*rules, {GetParam().second}, i).history.steps) {
      const std::string text = rules->move_text(step.actions[step.seats.first()]);
      used.insert(text.starts_with("play") ? text : text.substr(0, text.find(' ')));
    }
  }
  EXPECT_THAT(used,
              ::testing::IsSupersetOf({"airlift", "play forecast", "play government_grant",
                                       "play one_quiet_night", "play resilient_population",
                                       "dispatch", "join", "expert", "store", "give", "take"}));
}

TEST_P(Planning, AdviceStartsWithItsOwnMoveAndListsOnlyLegalOnes) {
  const auto rules = rules_for("players=3");
  const auto player = make_entrant(*rules, GetParam().second).make_player();
  replay(testing::play_record(*rules, {"random"}, 3), [&](const Match& match) {
    if (match.over()) return;
    const Perspective all(match, Seats::below(3));
    const Seat seat = match.to_act().first();
    player->begin(all, 1);
    const std::vector<Advice> advice = player->advise(all, seat);
    player->begin(all, 1);
    EXPECT_EQ(advice.at(0).line.at(0), player->act(all, seat));
    for (const Advice& choice : advice) EXPECT_TRUE(match.accepts(seat, choice.line.at(0)));
  });
}

}  // namespace
}  // namespace kibitz::pandemic
