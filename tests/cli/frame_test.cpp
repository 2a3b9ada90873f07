#include "cli/shell.hpp"

namespace kibitz::testing {
namespace {

TEST(Frame, GivesItsVersionAndHelp) {
  EXPECT_THAT(shell("kibitz --version"), Prints("kibitz 0."));
  EXPECT_THAT(shell("kibitz --help"), Prints("bench"));
  EXPECT_THAT(shell("kibitz bench --help"), Prints("--seconds S"));
  EXPECT_EQ(shell("kibitz help bench").out, shell("kibitz bench -h").out);
}

TEST(Frame, ExplainsBadUsage) {
  EXPECT_THAT(shell("toy_kibitz lsit"), IsRefused("did you mean list"));
  EXPECT_THAT(shell("toy_kibitz list --jsno"), IsRefused("did you mean --json"));
  EXPECT_THAT(shell("toy_kibitz list hast"), IsRefused("did you mean hats"));
  EXPECT_THAT(shell("toy_kibitz --json"), IsRefused("a command must come"));
  EXPECT_THAT(shell("toy_kibitz bench hats players=3"), IsRefused("needs a --set"));
  EXPECT_THAT(shell("toy_kibitz bench --seed"), IsRefused("--seed"));
  EXPECT_THAT(shell("toy_kibitz bench --seed -1"), IsRefused("a whole number from 0"));
  EXPECT_THAT(shell("toy_kibitz bench --seed 1 --seed 2"), IsRefused("given twice"));
  EXPECT_THAT(shell("toy_kibitz bench --seconds=soon"), IsRefused("a number from"));
  EXPECT_THAT(shell("toy_kibitz bench --set players"), IsRefused("KEY=VALUE"));
}

TEST(Frame, FailsIfItsOutputIsLost) {
  EXPECT_EQ(shell("toy_kibitz bench hats --seconds 0.001 >/dev/full").status, 1);
}

TEST(Check, WithNoBotAuditsTheGame) {
  EXPECT_EQ(shell("toy_kibitz check hats --json").json()["games"], 20);
  const Finished broken = shell("toy_kibitz check duel --set rounds=99");
  EXPECT_EQ(broken.status, 1);
  EXPECT_THAT(broken.out, ::testing::HasSubstr("sample must give a world with the same view"));
}

TEST(List, DescribesGamesOptionsAndAgents) {
  EXPECT_THAT(shell("toy_kibitz list"), Prints("duel  competitive"));
  const Finished hats = shell("toy_kibitz list Hats");
  EXPECT_THAT(hats, Prints("players=2  Seats (a whole number from 2 to 4)"));
  EXPECT_THAT(hats, Prints("[ceiling]"));
  const Json listing = shell("toy_kibitz list --json hats").json();
  EXPECT_EQ(listing["agents"][1]["parameters"][0]["default"], "0.1");
}

TEST(Bench, ReportsEachBenchmark) {
  const Json results =
      shell("toy_kibitz bench --set players=3 hats --seconds 0.001 --json").json()["results"];
  ASSERT_EQ(results.size(), 2);
  EXPECT_EQ(results[0]["game"], "hats");
  EXPECT_EQ(results[1]["name"], "random_games");
  EXPECT_GT(results[1]["per_second"].get<double>(), 0);
}

}  // namespace
}  // namespace kibitz::testing
