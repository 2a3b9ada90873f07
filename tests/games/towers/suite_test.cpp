#include <gtest/gtest.h>

#include "games/towers/table.hpp"

namespace kibitz::towers {
namespace {

TEST(Suite, EveryRulesetPasses) {
  for (const char* settings : {"turns=60", "rules=classic turns=15", "rules=balanced turns=15",
                               "rules=arena width=5 height=4 turns=60"}) {
    testing::check_game(towers_catalog(), *rules_for(settings), 2);
  }
  testing::check_game(towers_catalog(), *rules_for("turns=60"), 1, "planner:work=300");
}

TEST(Suite, ARecordOfVersion1StillOpens) {
  EXPECT_EQ(testing::frozen_ending(towers_catalog(), "towers"), "soldier through");
}

TEST(Suite, FixedSeedsGiveTheSameGames) {
  EXPECT_EQ(testing::signature(*rules_for(""), "random", 5), "d191b46a260678ef");
  EXPECT_EQ(testing::signature(*rules_for("rules=classic"), "random", 2), "7386edb75ee3eee1");
  EXPECT_EQ(testing::signature(*rules_for("rules=balanced"), "turtle", 2), "378f9ae68f8e47b5");
  EXPECT_EQ(testing::signature(*rules_for("turns=80"), "mcts:simulations=20", 2),
            "42a76b66271f53a2");
  EXPECT_EQ(testing::signature(*rules_for("turns=80"), "planner:work=500", 2), "a01a7edfd180a8da");
}

}  // namespace
}  // namespace kibitz::towers
