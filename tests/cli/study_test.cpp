#include <csignal>

#include "base/files.hpp"
#include "shell.hpp"

namespace kibitz::testing {
namespace {

using ::testing::HasSubstr;

// The results without their times, which differ from run to run.
Json timeless_results(const Finished& finished) {
  Json results = finished.json()["results"];
  for (Json& row : results) row.erase("cpu_seconds_per_game");
  return results;
}

TEST(Study, JsonHasThePromisedFieldsAndReportPrintsTheSame) {
  const ScratchDir folder;
  const Json json = shell(folder,
                          "toy_kibitz study hats --agent 'Deduce:slip=0' --agent peek "
                          "--set colours=3,4 --games 30 --out out --json")
                        .json();
  ASSERT_EQ(json["results"].size(), 4);
  const Json& row = json["results"][2];
  EXPECT_EQ(row["agent"], "Deduce:slip=0");
  EXPECT_EQ(row["settings"], (Json{{"players", 2}, {"colours", 4}}));
  EXPECT_EQ(row["games"], 30);
  EXPECT_EQ(row["win_rate"], row["wins"].get<double>() / 30);
  EXPECT_LE(row["interval"][0], row["win_rate"]);
  EXPECT_GT(row["mean_score"], 0);
  EXPECT_GE(row["cpu_seconds_per_game"], 0);
  EXPECT_EQ(row["ceiling"], false);
  EXPECT_EQ(json["results"][3]["ceiling"], true);
  // This program has never heard of the game.
  EXPECT_EQ(shell(folder, "kibitz report out --json").json(), json);
}

TEST(Study, TheDefaultFolderFollowsTheStudyButNotItsSize) {
  const ScratchDir folder;
  EXPECT_THAT(shell(folder, "toy_kibitz"), Prints("Report: results/hats-"));
  EXPECT_THAT(shell(folder, "toy_kibitz study hats --games 101 --agent deduce").err,
              HasSubstr("Playing 1 game on"));
  EXPECT_THAT(shell(folder,
                    "toy_kibitz study hats --seed 2 >&2 && toy_kibitz study hats --set "
                    "colours=4 >&2 && ls results | grep -c hats"),
              Prints("3\n"));
}

TEST(Study, RefusesBadUsageBeforeWritingAnything) {
  const ScratchDir folder;
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"study hatz", "did you mean hats"},
      {"study missing.toml", "missing.toml"},
      {"study hats --set players=2,9", "from 2 to 4"},
      {"study hats --set players=2 --set players=3", "comma list"},
      {"study hats --games 0", "--games"},
      {"study hats --shard 0/2", "I/N"},
      {"study hats --out /dev/null/x", "give --out another"},
      {"tournament hats", "kibitz study hats"},
      {"report nowhere", "no such folder"},
      {"replay . --game 1", "no results here"}};
  for (const auto& [line, message] : cases) {
    EXPECT_THAT(shell(folder, "toy_kibitz " + line), IsRefused(message));
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Study, ShardsRunAtOnce) {
  const ScratchDir folder;
  const std::string study = "toy_kibitz study hats --games 300 --json";
  const Finished merged = shell(
      folder, "for i in 1 2 3 4; do " + study +
                  " --out out --fresh --shard $i/4 >&2 & done; wait; toy_kibitz report out --json");
  EXPECT_EQ(timeless_results(merged), timeless_results(shell(folder, study)));
  EXPECT_EQ(merged.json()["warnings"], Json::array());
}

// A bot for hats. While there is a file "stall", it hangs in its twentieth game.
constexpr const char* kStallingBot = R"(
while read -r line; do
  case $line in
    *'"type":"begin"'*)
      games=$((games + 1))
      if [ $games = 20 ] && [ -e stall ]; then sleep 600; fi
      sleep 0.01  # Games of under 5 ms are handed over in bunches, and the stall would hold one up.
      echo "game begins" >&2
      echo '{"protocol":1}' ;;
    *'"type":"act"'*) echo '{"move":"guess 0"}' ;;
    *) echo '{}' ;;
  esac
done
)";

class StudyCutShort : public ::testing::TestWithParam<int> {};

TEST_P(StudyCutShort, GoesOnFromItsLastGame) {
  const ScratchDir folder;
  folder.write("bot.sh", kStallingBot);
  folder.write("stall", "");
  const std::string study =
      "toy_kibitz study hats --agent 'exec:sh bot.sh' --games 30 --threads 1 --start-time 600 "
      "--seed 1 --json";
  Job job(folder, "exec " + study + " --out out", "");
  ASSERT_TRUE(job.prints("19 of 30 games"));
  job.signal(GetParam());
  const Finished cut = job.finish();
  EXPECT_NE(cut.status, 0);
  if (GetParam() == SIGINT) {
    EXPECT_THAT(cut.err, HasSubstr("19 of 30 games saved"));
  }
  const Finished resumed = shell(folder, "rm stall; " + study + " --out out");
  EXPECT_THAT(resumed.err, HasSubstr("Playing 11 games"));
  EXPECT_EQ(timeless_results(resumed), timeless_results(shell(folder, study)));
}

INSTANTIATE_TEST_SUITE_P(Signals, StudyCutShort, ::testing::Values(SIGINT, SIGKILL));

TEST(Study, GoesOnAfterAFullDisk) {
  const ScratchDir folder;
  const std::string study = "toy_kibitz study hats --agent random --games 6000 --json";
  shell(folder, "toy_kibitz study hats --agent random --games 500 --out out");
  const Finished full = shell(folder, "ulimit -f 500; " + study + " --out out");
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err, HasSubstr("make room"));
  const Finished resumed = shell(folder, study + " --out out");
  EXPECT_THAT(resumed.err, HasSubstr("Found "));
  EXPECT_EQ(timeless_results(resumed), timeless_results(shell(folder, study)));
}

TEST(Study, AFilesPathsAreItsOwnAndAChangedBotIsStale) {
  const ScratchDir folder;
  std::filesystem::create_directory(folder.path() / "lab");
  folder.write("lab/bot.sh", kStallingBot);
  folder.write("lab/mine.toml", "game = 'hats'\nagents = ['exec:sh bot.sh']\ngames = 2");
  const std::string study = "toy_kibitz study lab/mine.toml";
  const Json first = shell(folder, study + " --json").json();
  const std::string out = first["folder"];
  EXPECT_EQ(first["results"][0]["forfeits"], 0);
  EXPECT_THAT(
      shell(folder, "toy_kibitz export " + out + " --out e && cat e/*/game-0001-seat-1.log"),
      Prints("game begins"));

  folder.write("lab/bot.sh", std::string(kStallingBot) + "# changed");
  EXPECT_THAT(shell(folder, study + " --out " + out), IsRefused("--fresh"));
  EXPECT_EQ(shell(folder, study + " --json").json()["folder"], out + "-2");
}

TEST(Study, ReportTakesAStoreInTheWorkingFolder) {
  const ScratchDir folder;
  shell(folder, "toy_kibitz study hats --games 2 --out . && rm report.html");
  EXPECT_THAT(shell(folder, "toy_kibitz report results.sqlite"), Prints("Report: ./report.html"));
}

TEST(Study, EveryCommandRefusesAnEmptyOut) {
  const ScratchDir folder;
  shell(folder, "toy_kibitz study hats --games 2 --out out");
  for (const std::string line : {"toy_kibitz study hats", "toy_kibitz report out",
                                 "toy_kibitz export out", "kibitz train pandemic"}) {
    EXPECT_THAT(shell(folder, line + " --out ''"), IsRefused("--out is empty"));
  }
}

TEST(Study, StoredGamesReplayAndExport) {
  const ScratchDir folder;
  shell(folder,
        "kibitz study pandemic --agent random --agent scripted --set players=2,3 --games 3 --out "
        "out");
  const std::string which = " out --agent scripted --set players=3 --game 2";
  const Json stored = shell(folder, "kibitz replay" + which + " --json").json();
  EXPECT_EQ(stored["over"], true);
  EXPECT_THAT(shell(folder, "kibitz export" + which), Prints("Wrote 1 game"));
  const std::string file = "out/export/scripted/players-3-game-0002.jsonl";
  EXPECT_EQ(shell(folder, "kibitz replay --json " + file).json(), stored);
  EXPECT_EQ(shell(folder, "kibitz export " + file).out, read_file(folder.path() / file));
  EXPECT_THAT(shell(folder, "kibitz export --format csv " + file), IsRefused("record"));
}

}  // namespace
}  // namespace kibitz::testing
