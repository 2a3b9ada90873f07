#include <unistd.h>

#include <map>

#include "base/files.hpp"
#include "base/text.hpp"
#include "shell.hpp"

namespace kibitz::testing {
namespace {

using ::testing::HasSubstr;

std::map<std::string, Json> players_by_name(const Finished& finished) {
  std::map<std::string, Json> players;
  const Json json = finished.json();
  for (const Json& row : json["results"]) players[row["name"]] = row;
  return players;
}

// A bot for duel, in a folder of its own, that runs `act` for each move.
void add_duel_bot(const ScratchDir& folder, const std::string& name, const std::string& act,
                  const std::string& build = "") {
  std::filesystem::create_directories(folder.path() / "class" / name);
  folder.write("class/" + name + "/bot.toml", "run = 'sh bot.sh'\nprotocol = 'exec'\n" + build);
  folder.write("class/" + name + "/bot.sh", "mark='" + (folder.path() / "mark").string() + R"('
while read -r line; do
  case $line in
    *'"type":"begin"'*) echo '{"protocol":1}' ;;
    *'"type":"act"'*) )" + act + R"( ;;
    *) echo '{}' ;;
  esac
done
)");
}

TEST(Tournament, JsonHasThePromisedFields) {
  const ScratchDir folder;
  const Finished finished =
      shell(folder,
            "toy_kibitz tournament duel --agent random --agent random --games 40 --out out --json");
  auto players = players_by_name(finished);
  const Json& first = players["random"];
  const Json& second = players["random#2"];
  EXPECT_EQ(second["agent"], "random");
  EXPECT_EQ(first["games"], 40);
  EXPECT_EQ(first["wins"], second["losses"]);
  EXPECT_EQ(first["draws"], 40 - first["wins"].get<int>() - first["losses"].get<int>());
  EXPECT_EQ(first["forfeits"], 0);
  EXPECT_EQ(first["elo"], -second["elo"].get<double>());
  EXPECT_EQ(shell(folder, "kibitz report out --json").json(), finished.json());
}

TEST(Tournament, ASequentialTestNamesItsModel) {
  const std::string match =
      "toy_kibitz tournament duel --agent always --agent always:move=1 --sprt 0,20";
  EXPECT_THAT(shell(match), Prints("H0 is accepted"));
  EXPECT_THAT(shell(match), Prints("logistic Elo"));
  EXPECT_THAT(shell(match + " --shard 1/2"), IsRefused("--shard"));
}

TEST(Tournament, AFolderOfBotsSomeBroken) {
  const ScratchDir folder;
  add_duel_bot(folder, "ada", R"(echo "ada thinks" >&2; echo '{"move":"paper"}')");
  add_duel_bot(folder, "bob", R"(echo '{"move":"rock"}')");
  add_duel_bot(folder, "crashes", "exit 3");
  add_duel_bot(folder, "hangs", R"(setsid sh -c 'sleep 600; :' "$mark" & wait)");
  add_duel_bot(folder, "cheats", R"(echo '{"move":"dynamite"}')");
  add_duel_bot(folder, "unbuilt", ":", "build = 'cc -c missing.c'");
  const std::string contest =
      "toy_kibitz tournament duel --bots class --gauntlet --games 2 "
      "--move-time 1 --threads 4 --out out --json";
  auto players = players_by_name(shell(folder, contest));
  EXPECT_EQ(players["ada"]["wins"], 10);
  EXPECT_EQ(players["bob"]["forfeits"], 0);
  const std::map<std::string, std::string> causes = {{"crashes", "crash"},
                                                     {"hangs", "timeout"},
                                                     {"cheats", "illegal move"},
                                                     {"unbuilt", "failed build"}};
  for (const auto& [name, cause] : causes) {
    EXPECT_EQ(players[name]["forfeits_by_cause"], (Json{{cause, 2}})) << name;
  }
  // Process ids differ inside the sandbox, so what is left is known by its command line.
  EXPECT_EQ(shell(folder, R"(grep -ls "$PWD/mar[k]" /proc/[0-9]*/cmdline)").out, "");

  ASSERT_THAT(shell(folder, "toy_kibitz export out --out back"), Prints("Wrote 10 games"));
  EXPECT_THAT(shell(folder, "cat back/ada/vs-bob-0001.log"), Prints("ada thinks"));
  EXPECT_EQ(shell(folder, "grep -rl 'ada thinks' back/bob").out, "");
  EXPECT_THAT(shell(folder, "sed 1d back/ada/games.csv | LC_ALL=C sort -c && echo ok"),
              Prints("ok"));
  EXPECT_EQ(shell(folder, "toy_kibitz export out --agent ADA --out one >&2 && ls one").out,
            "ada\n");
  EXPECT_THAT(shell(folder, "cat back/unbuilt/vs-ada-0000.log"), Prints("missing.c"));
  EXPECT_THAT(shell(folder, "toy_kibitz replay back/cheats/vs-ada-0000.jsonl"), Prints("dynamite"));

  add_duel_bot(folder, "crashes", R"(echo '{"move":"scissors"}')");
  const Finished again = shell(folder, contest);
  // Those of the mended bot, and those of the one whose build is tried again.
  EXPECT_THAT(again.err, HasSubstr("Playing 4 games"));
  EXPECT_EQ(players_by_name(again)["crashes"]["wins"], 2);
  EXPECT_EQ(shell(folder, "toy_kibitz report out --json").json(), again.json());
}

TEST(Tournament, ABotThatNeverStartsNeverWins) {
  auto players = players_by_name(
      shell("toy_kibitz tournament duel --agent exec:false --agent exec:true --games 2 --json"));
  ASSERT_EQ(players.size(), 2);
  for (const auto& [name, player] : players) {
    EXPECT_EQ(player["forfeits"], 2);
    EXPECT_EQ(player["losses"], 2);
  }
}

TEST(Tournament, WhenNeitherStartsEachAnswersForItsOwnFault) {
  const ScratchDir folder;
  add_duel_bot(folder, "unbuilt", ":", "build = 'cc -c missing.c'");
  auto players = players_by_name(shell(folder,
                                       "toy_kibitz tournament duel --bots class --agent "
                                       "ends=exec:false --games 2 --out out --json"));
  EXPECT_EQ(players["unbuilt"]["forfeits_by_cause"], (Json{{"failed build", 2}}));
  EXPECT_EQ(players["ends"]["forfeits_by_cause"], (Json{{"crash", 2}}));
  ASSERT_THAT(shell(folder, "toy_kibitz export out --out back"), Prints("Wrote 2 games"));
  EXPECT_EQ(shell(folder, "grep -c missing.c back/unbuilt/games.csv back/ends/games.csv").out,
            "back/unbuilt/games.csv:2\nback/ends/games.csv:0\n");
  EXPECT_THAT(read_file(folder.path() / "out/charts/cpu-time.svg"),
              ::testing::Not(HasSubstr("unbuilt")));
}

TEST(Tournament, UnderAnOutsideMaster) {
  const ScratchDir folder;
  auto players = players_by_name(
      shell(folder,
            "kibitz tournament unknown --master 'kibitz master breakthrough' --games 2 --gauntlet "
            "--agent 'gm:kibitz bot breakthrough --agent random' --agent gm:false --out out --json "
            "--agent 'gm:kibitz bot breakthrough --agent random'"));
  EXPECT_EQ(players["gm:false"]["forfeits"], 2);
  EXPECT_EQ(players["gm:kibitz bot breakthrough --agent random"]["games"], 4);
  EXPECT_EQ(players["gm:kibitz bot breakthrough --agent random"]["forfeits"], 0);
  EXPECT_THAT(
      shell(folder, "kibitz replay out --agent 'gm:kibitz bot breakthrough --agent random#2'"),
      Prints("FINAL"));
  EXPECT_THAT(shell("kibitz tournament unknown --master true --agent random --agent random"),
              IsRefused("gm:COMMAND"));
}

TEST(Tournament, AMasterThatFailsDecidesNothing) {
  const Finished finished = shell(
      "kibitz tournament breakthrough --master false --agent random --agent random --games 2");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("2 games with no result"));
}

}  // namespace
}  // namespace kibitz::testing
