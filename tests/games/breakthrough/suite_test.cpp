#include <gtest/gtest.h>

#include "base/error.hpp"
#include "games/breakthrough/entry.hpp"
#include "support/game_suite.hpp"

namespace kibitz::testing {
namespace {

class Agents : public ::testing::Test {
 protected:
  Agents() { breakthrough::add_to(catalog); }

  [[nodiscard]] std::shared_ptr<const Rules> rules(const Settings& settings = {}) const {
    return catalog.game("breakthrough").rules(settings);
  }

  [[nodiscard]] std::vector<Advice> advice(const std::string& spec,
                                           const std::string& position) const {
    const auto match = rules({{"position", position}})->start(0);
    const auto player = make_entrant(match->rules(), spec).make_player();
    const Perspective sight(*match, match->to_act());
    player->begin(sight, 1);
    return player->advise(sight, match->to_act().first());
  }

  Catalog catalog;
};

// Only b4c5 gets past both defenders, and it wins in 7 plies.
constexpr const char* kRace =
    ".b....../b......./......../......../.w....../......../......../........ w";

TEST_F(Agents, PassTheSharedSuite) {
  check_game(catalog, *rules(), 3);
  check_game(catalog, *rules({{"position", kRace}}), 2);
  for (const char* spec : {"mcts:simulations=1", "mcts:simulations=20,playouts=uniform",
                           "best:nodes=1", "alphabeta:seconds=0.0001"}) {
    check_game(catalog, *rules(), 1, spec);
  }
}

TEST_F(Agents, ARecordOfVersion1StillOpens) {
  EXPECT_EQ(frozen_ending(catalog, "breakthrough"), "far rank");
}

TEST_F(Agents, KeepTheirSignatures) {
  EXPECT_EQ(signature(*rules(), "random", 5), "2d720827d4efb82e");
  EXPECT_EQ(signature(*rules(), "mcts:simulations=100", 1), "e1cb5d1347744b14");
  EXPECT_EQ(signature(*rules(), "mcts:simulations=50,playouts=uniform", 1), "4610a437d330f52b");
  EXPECT_EQ(signature(*rules(), "alphabeta:nodes=1000", 1), "5900b0d42366a7b2");
}

TEST_F(Agents, BeatWeakerOnesFromEitherSeat) {
  for (const auto& [strong, weak] : {std::pair{"mcts:simulations=100", "random"},
                                     {"best:nodes=1000", "mcts:simulations=100,cutoff=200"}}) {
    EXPECT_EQ(count_wins(*rules(), {strong, weak}, 3), 3) << strong;
    EXPECT_EQ(count_wins(*rules(), {weak, strong}, 3), 0) << strong;
  }
}

TEST_F(Agents, AdviseAProvedWinWithItsLine) {
  for (const char* spec : {"best:nodes=1", "mcts:simulations=2000"}) {
    const Advice first = advice(spec, kRace).front();
    EXPECT_EQ(rules()->move_text(first.line.front()), "b4c5") << spec;
    EXPECT_EQ(first.value, 1) << spec;
  }
  const Advice first = advice("best:nodes=1", kRace).front();
  EXPECT_EQ(first.reason, "Proved to win within 7 plies");
  EXPECT_EQ(first.line.size(), 7);
}

TEST_F(Agents, AdviseDistinctAlternativesInOrder) {
  const std::vector<Advice> all =
      advice("best:nodes=1000,proof=0", rules()->options().text("position"));
  ASSERT_EQ(all.size(), 6);
  for (std::size_t i = 0; i < all.size(); ++i) {
    EXPECT_NEAR(all[i].value.value(), 0.5, 0.2);
    EXPECT_GT(all[i].line.size(), 1);
    const auto match = rules()->start(0);
    for (const Action action : all[i].line) ASSERT_NO_THROW(match->apply(action));
    for (std::size_t j = 0; j < i; ++j) {
      EXPECT_GE(all[j].value, all[i].value);
      EXPECT_NE(all[j].line.front(), all[i].line.front());
    }
  }
}

TEST_F(Agents, BenchmarksRefuseAFinishedGame) {
  const auto over = rules(
      {{"position", "w......./b......./......../......../......../......../......../........ b"}});
  Rng rng(1);
  for (const Benchmark& benchmark : catalog.game("breakthrough").benchmarks()) {
    EXPECT_THROW(benchmark.run(*over, rng), InputError) << benchmark.name;
  }
}

}  // namespace
}  // namespace kibitz::testing
