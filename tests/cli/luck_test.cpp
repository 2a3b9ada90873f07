#include "cli/shell.hpp"

namespace kibitz::testing {
namespace {

TEST(Study, GivesALuckCorrectedRateForHonestAgentsOnly) {
  const ScratchDir folder;
  const std::string study =
      "kibitz study pandemic --games 3 --out out --agent value:width=2 --agent "
      "oracle:width=2,futures=1,playouts=1,candidates=2,depth=1,playout_width=1";
  const Json results = shell(folder, study + " --json").json()["results"];
  EXPECT_NE(results[0]["luck_corrected"]["win_rate"], results[0]["win_rate"]);
  EXPECT_LT(results[0]["luck_corrected"]["interval"][0], results[0]["luck_corrected"]["win_rate"]);
  EXPECT_FALSE(results[1].contains("luck_corrected"));
  EXPECT_THAT(shell(folder, "kibitz report out"), Prints("Luck-corrected win rate"));
}

TEST(Study, ShowsNoLuckCorrectedRateWhoseWholeIntervalIsImpossible) {
  const ScratchDir folder;
  const std::string study = "kibitz study pandemic --games 2 --out out --agent random";
  const Json result = shell(folder, study + " --json").json()["results"][0];
  ASSERT_LT(result["luck_corrected"]["interval"][1], 0);
  EXPECT_THAT(shell(folder, study), ::testing::Not(Prints("Luck-corrected")));
}

}  // namespace
}  // namespace kibitz::testing
