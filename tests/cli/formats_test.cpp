#include "shell.hpp"

// The files in version_1 are as people write them for the first release. They must never change.

namespace kibitz::testing {
namespace {

using ::testing::ElementsAre;

Finished on_version_1(const std::string& line) {
  const ScratchDir folder;
  std::filesystem::copy(source_path("tests/cli/version_1"), folder.path(),
                        std::filesystem::copy_options::recursive);
  return shell(folder, line);
}

std::vector<std::string> games_by_name(const Json& output) {
  std::vector<std::string> lines;
  for (const Json& row : output["results"]) {
    EXPECT_EQ(row["forfeits"], 0);
    lines.push_back(row["name"].get<std::string>() + ": " + row["games"].dump());
  }
  return lines;
}

TEST(Version1, AStudyFile) {
  const Json output = on_version_1("kibitz study study.toml --json").json();
  EXPECT_THAT(games_by_name(output),
              ElementsAre("Script: 2", "random + scripted: 2", "Script: 2", "random + scripted: 2",
                          "greedy: 1", "random: 1", "greedy + random: 1", "random + greedy: 1"));
  EXPECT_EQ(output["results"][2]["settings"]["players"], 3);
  EXPECT_EQ(output["results"][7]["settings"]["epidemics"], 1);
}

TEST(Version1, ATournamentFileAndABot) {
  EXPECT_THAT(
      games_by_name(on_version_1("kibitz tournament tournament.toml --json").json()),
      ::testing::UnorderedElementsAre("Yardstick: 4", "alphabeta:nodes=100: 2", "first: 2"));
  const Json test = on_version_1("kibitz tournament sprt.toml --json").json()["sprt"];
  EXPECT_EQ(test["elo1"], 10.5);
  EXPECT_EQ(test["model"], "normalized");
}

TEST(Version1, APandemicMap) {
  const Finished game = on_version_1(
      "kibitz play pandemic --set map=map.json --set epidemics=1 --set events=none --agent random");
  EXPECT_THAT(game, Prints("start=alder"));
  // Twelve cities and an epidemic, less two hands of four.
  EXPECT_THAT(game, Prints("Player deck: 5 cards"));
}

TEST(Version1, APandemicPosition) {
  const Finished advice = on_version_1("kibitz advise pandemic pandemic.txt --agent scripted");
  for (const char* fact :
       {"Turn 7. Outbreaks 2 of 8. Epidemics 1 of 5", "a quiet night is due",
        "blue (cured, 22 cubes left): london:2", "lagos:3 cairo:1", "Stations: atlanta istanbul",
        "airlift (stored)", "> Seat 1, Scientist, in istanbul",
        "Infection discards: khartoum london",
        "[beijing essen kinshasa lagos manila riyadh sao_paulo] [38 others]"}) {
    EXPECT_THAT(advice, Prints(fact));
  }
}

TEST(Version1, ABreakthroughPosition) {
  const Finished advice =
      on_version_1("kibitz advise breakthrough breakthrough.txt --agent random");
  for (const char* fact : {"8  . b . . . . . .", "4  . w . . . . . .", "Black (b) to move"}) {
    EXPECT_THAT(advice, Prints(fact));
  }
}

}  // namespace
}  // namespace kibitz::testing
