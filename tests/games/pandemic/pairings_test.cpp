#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>

#include "base/error.hpp"
#include "games/pandemic/agents/evaluation/evaluators.hpp"
#include "games/pandemic/agents/turns/turn_search.hpp"
#include "games/pandemic/entry.hpp"
#include "games/pandemic/evaluator.hpp"
#include "games/pandemic/scene.hpp"

namespace kibitz::pandemic {
namespace {

// Every search that takes eval=, on a small budget, with each way of judging its leaves.
const Words kQuickSearches = {
    "greedy:finish=true",
    "greedy:finish=false",
    "astar:expansions=6,futures=1",
    "mcts:simulations=8,turns=1",
    "mcts:simulations=8,turns=2,finish=false",
    "mcts:simulations=3,leaf=scripted",
    "mcts:simulations=6,moves=macro,turns=2",
    "rhea:generations=3,futures=1,turns=1",
    "rhea:generations=2,futures=1,turns=2",
    "planner:width=2",
    "value:width=2,futures=1",
    "lookahead:width=2,futures=1,playouts=2,candidates=2,depth=1,playout_width=1"};

class EachEvaluator : public ::testing::TestWithParam<std::string> {
 protected:
  static std::string paired(const std::string& search) { return search + ",eval=" + GetParam(); }
};
INSTANTIATE_TEST_SUITE_P(Pairings, EachEvaluator,
                         ::testing::Values("formula", "network", "neill", "sfikas", "paindemic"),
                         [](const auto& evaluator) { return evaluator.param; });

TEST_P(EachEvaluator, NoChoiceChangesWhenTheHiddenCardsAreShuffled) {
  const auto rules = rules_for("players=3");
  const Seats all = Seats::below(3);
  const Record record = testing::play_record(*rules, {"scripted"}, 2);
  Rng rng(1);
  for (const std::string& search : kQuickSearches) {
    const auto player = make_entrant(*rules, paired(search)).make_player();
    const auto choice = [&](const Match& world) {
      player->begin({world, all}, 7);
      return player->act({world, all}, world.to_act().first());
    };
    replay(record, [&](const Match& match) {
      if (match.over() || match.steps().size() % 5 != 0) return;
      EXPECT_EQ(choice(*match.sample(all, rng)), choice(match)) << search;
    });
  }
}

TEST_P(EachEvaluator, EverySearchPlaysEveryVariantAloneAndBesideAStranger) {
  int index = 0;
  for (const std::string& search : kQuickSearches) {
    for (const char* settings : {"rules=paindemic", "players=5 epidemics=6",
                                 "roles=dispatcher+operations_expert+contingency_planner"}) {
      for (const Words& team : {Words{paired(search)}, Words{paired(search), "random"}}) {
        const Result result = testing::play_result(*rules_for(settings), team, index++);
        EXPECT_FALSE(result.fault) << search << ", " << settings << ": " << result.fault->detail;
      }
    }
  }
}

TEST(Pairings, TheNetworkLiftsTheSearchesOverRoutes) {
  const auto rules = rules_for("rules=paindemic");
  for (const std::string search : {"mcts:moves=macro,", "rhea:"}) {
    EXPECT_GT(testing::count_wins(*rules, {search + "eval=network"}, 24),
              testing::count_wins(*rules, {search}, 24) + 4)
        << search;
  }
}

TEST(Pairings, TreeSearchDoesNotLoseTheLineThatGreedyFinds) {
  EXPECT_GE(testing::count_wins(*rules_for("rules=paindemic"), {"mcts:eval=network"}, 24), 18);
}

class LimaLover final : public Evaluator {
 public:
  explicit LimaLover(const Pandemic& game) : lima_(game.map().city_named("lima")) {}
  float score(const Board& board) override { return board.pawns[0] == lima_ ? 1 : 0; }

 private:
  City lima_;
};

TEST(Pairings, AnEvaluatorCanSendAPawnWhereThereIsNoErrand) {
  Catalog catalog;
  add_to(catalog);
  add_evaluator(catalog,
                {"lima", [](const Pandemic& game) { return std::make_unique<LimaLover>(game); }});
  const auto rules = catalog.game("pandemic").rules({{"rules", "paindemic"}});
  const City lima = game_of<Pandemic>(*rules).map().city_named("lima");
  for (const std::string search : {"mcts:moves=macro,", "rhea:"}) {
    int ends = 0;
    int away = 0;
    replay(testing::play_record(*rules, {search + "eval=lima"}, 0), [&](const Match& match) {
      const Board& board = state_of<Pandemic>(match).board;
      if (board.current == 0 || board.turn < 3) return;
      ++ends;
      away += board.pawns[0] == lima ? 0 : 1;
    });
    EXPECT_GT(ends, 0) << search;
    EXPECT_EQ(away, 0) << search;
  }
}

TEST(Pairings, NamingASearchsOwnEvaluatorChangesNothing) {
  const auto rules = rules_for("players=3");
  EXPECT_EQ(testing::signature(*rules, "planner:width=4,eval=Formula", 2),
            testing::signature(*rules, "planner:width=4", 2));
  EXPECT_EQ(testing::signature(*rules, "value:width=4,eval=network", 2),
            testing::signature(*rules, "value:width=4", 2));
  EXPECT_NE(testing::signature(*rules, "value:width=4,eval=formula", 2),
            testing::signature(*rules, "value:width=4", 2));
}

TEST(Pairings, ATunedDefaultIsPartOfTheAgentsIdentity) {
  const auto rules = rules_for("");
  const auto identity = [&](const char* spec) { return make_entrant(*rules, spec).identity; };
  EXPECT_EQ(identity("rhea:generations=20"), identity("rhea"));
  EXPECT_NE(identity("rhea:eval=network,generations=20"), identity("rhea:eval=network"));
}

TEST(Pairings, AMisspeltEvaluatorIsRefused) {
  EXPECT_THAT([] { make_entrant(*rules_for(""), "rhea:eval=netwrok"); },
              ::testing::ThrowsMessage<InputError>(HasSubstr("did you mean network")));
}

class StationLover final : public Evaluator {
 public:
  float score(const Board& board) override { return static_cast<float>(board.stations.size()); }
};

TEST(Pairings, AnEvaluatorFromOutsideSteersEverySearch) {
  const auto catalog_with = [](const std::string& source) {
    Catalog catalog;
    add_to(catalog);
    add_evaluator(
        catalog,
        {"stations", [](const Pandemic&) { return std::make_unique<StationLover>(); }, source});
    return catalog;
  };
  Catalog catalog = catalog_with("1");
  const auto rules = catalog.game("pandemic").rules({{"roles", "operations_expert+medic"}});
  for (const std::string search : {"greedy:", "astar:", "mcts:", "mcts:moves=macro,",
                                   "rhea:", "planner:", "lookahead:width=64,playouts=2,"}) {
    const auto match = replay(testing::play_record(*rules, {search + "eval=stations"}, 0));
    EXPECT_GE(state_of<Pandemic>(*match).board.stations.size(), 5) << search;
  }
  const Catalog edited = catalog_with("2");
  EXPECT_NE(make_entrant(*edited.game("pandemic").rules(), "rhea:eval=stations").identity,
            make_entrant(*rules, "rhea:eval=stations").identity);
  EXPECT_THROW(add_evaluator(catalog, {"Network", {}}), std::logic_error);
}

class InBatches final : public Evaluator {
 public:
  explicit InBatches(Evaluator& inner) : inner_(inner) {}
  void look_at(const View& view) override { inner_.look_at(view); }
  float score(const Board& board) override { return inner_.score(board); }
  [[nodiscard]] bool wants_batches() const override { return true; }

 private:
  Evaluator& inner_;
};

TEST(Pairings, TheTurnSearchFindsTheSameEndsInBatches) {
  const auto rules = rules_for("roles=dispatcher+medic+researcher");
  const auto& game = game_of<Pandemic>(*rules);
  const auto formula = formula_evaluator(game, {});
  InBatches batched(*formula);
  TurnSearch one(game, {});
  TurnSearch other(game, {});
  replay(testing::play_record(*rules, {"scripted"}, 1), [&](const Match& match) {
    const View view = Pandemic::view(state_of<Pandemic>(match));
    if (view.board.choice != Choice::kAction) return;
    EXPECT_TRUE(std::ranges::equal(
        one.run(view, game.all_seats(), formula.get()), other.run(view, game.all_seats(), &batched),
        [](ScoredTrail a, ScoredTrail b) { return a.score == b.score && a.trail == b.trail; }));
  });
}

TEST(PolicyRhea, EvolutionCuresMoreThanItsDefaultPolicy) {
  const auto rules = rules_for("roles=operations_expert+medic+scientist+researcher events=none");
  const auto cures = [&](const std::string& spec) {
    double sum = 0;
    for (int i = 0; i < 16; ++i) sum += testing::play_result(*rules, {spec}, i).outcome.score;
    return sum;
  };
  const double by_policy = cures("policy_rhea:generations=0");
  EXPECT_GT(by_policy, cures("random"));
  EXPECT_GT(cures("policy_rhea:generations=30"), by_policy);
}

}  // namespace
}  // namespace kibitz::pandemic
