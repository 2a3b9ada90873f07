#include <csignal>

#include "cli/shell.hpp"

namespace kibitz::testing {
namespace {

const std::string kTuneSlip = "toy_kibitz tune hats --agent deduce:slip=0.5 ";

TEST(Tune, ImprovesAnAgentWhateverTheThreads) {
  const std::string line = kTuneSlip + "--set players=2,3 --games 4000 --json --threads ";
  const Json result = shell(line + "2").json();
  EXPECT_LT(result["parameters"]["slip"].get<double>(), 0.05);
  EXPECT_EQ(result["check"]["deals"], 400);
  EXPECT_GT(result["check"]["interval"][0].get<double>(), 0.1);
  EXPECT_EQ(shell(line + "1").json(), result);
  EXPECT_NE(shell(line + "1 --seed 2").json(), result);
}

TEST(Tune, LearnsToBeatAnOpponent) {
  const std::string line = "toy_kibitz tune duel --agent always --against always --games 400";
  const Json result = shell(line + " --json").json();
  EXPECT_EQ(result["agent"], "always:move=1");  // Paper, against rock.
  EXPECT_EQ(result["check"]["start"], 0.5);
  EXPECT_EQ(result["check"]["fitted"], 1);
}

TEST(Tune, KeepsTheBestSoFarOnCtrlC) {
  const ScratchDir folder;
  Job job(folder, "exec " + kTuneSlip + "--games 400000 --threads 1", "");
  ASSERT_TRUE(job.prints("of 400000 games"));
  job.signal(SIGINT);
  const Finished finished = job.finish();
  EXPECT_THAT(finished.out, ::testing::HasSubstr("\ndeduce:slip=0"));
  EXPECT_THAT(finished.out, ::testing::Not(::testing::HasSubstr("slip=0.5\n")));
}

TEST(Tune, RefusesWhatCannotBeFitted) {
  EXPECT_THAT(shell("toy_kibitz tune hats --agent random"), IsRefused("these have: deduce"));
  EXPECT_THAT(shell(kTuneSlip + "--only slop"), IsRefused("did you mean slip"));
  EXPECT_THAT(shell(kTuneSlip + "--against random"), IsRefused("cooperative"));
  EXPECT_THAT(shell("toy_kibitz tune hats"), IsRefused("--agent"));
}

}  // namespace
}  // namespace kibitz::testing
