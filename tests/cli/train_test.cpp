#include "base/files.hpp"
#include "cli/shell.hpp"

namespace kibitz::testing {
namespace {

TEST(Train, MakesWeightsThatAnAgentPlaysWith) {
  const ScratchDir folder;
  const std::string train = "kibitz train pandemic --set rules=paindemic --out net --games ";
  const Json result = shell(folder, train + "4 --json").json();
  EXPECT_EQ(result["agent"], "value:weights=net/weights.bin");
  EXPECT_THAT(read_file(folder.path() / "net/curve.csv"),
              ::testing::StartsWith("games,cpu_seconds,win_rate,error\n4,"));
  const Json study = shell(folder,
                           "kibitz study pandemic --set rules=paindemic --games 1 --json "
                           "--agent value:weights=net/weights.bin,width=2")
                         .json();
  EXPECT_EQ(study["results"][0]["forfeits"], 0);

  EXPECT_EQ(shell(folder, train + "4 --json").json(), result);
  EXPECT_THAT(shell(folder, train + "5"), IsRefused("--fresh"));
  EXPECT_EQ(shell(folder, train + "5 --fresh --json").json()["games"], 5);
}

TEST(Train, AdaptsTheBuiltInWeightsAndKeepsOtherFiles) {
  const ScratchDir folder;
  const std::string train = "kibitz train pandemic --from built-in --games 2 --out net ";
  EXPECT_EQ(shell(folder, train + "--generated 0.5 --json").json()["games"], 2);
  EXPECT_THAT(shell(folder, train), IsRefused("--generated"));
  write_file(folder.path() / "net/curve.csv", "my own");
  EXPECT_THAT(shell(folder, train + "--fresh"), IsRefused("would be replaced"));
  EXPECT_EQ(read_file(folder.path() / "net/curve.csv"), "my own");
}

TEST(Train, KnowsARunThatBeganBeforeTheGameHadAllItsOptions) {
  const ScratchDir folder;
  // The folder that the first release chose for this command.
  std::filesystem::create_directories(folder.path() / "results/train-pandemic-613de2bd");
  EXPECT_EQ(shell(folder, "kibitz train pandemic --games 1 --json").json()["weights"],
            "results/train-pandemic-613de2bd/weights.bin");
}

TEST(Train, RefusesWhatItCannotUse) {
  EXPECT_THAT(shell("kibitz train breakthrough --generated 0.5"), IsRefused("leave it out"));
  EXPECT_THAT(shell("kibitz train towers"), IsRefused("no network"));
  EXPECT_THAT(shell("echo hello > w; kibitz train pandemic --from w"), IsRefused("not a file of"));
  EXPECT_THAT(shell("echo hello > w; kibitz play pandemic --agent value:weights=w"),
              IsRefused("w: this is not a file of"));
}

}  // namespace
}  // namespace kibitz::testing
