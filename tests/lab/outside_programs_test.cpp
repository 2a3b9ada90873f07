#include <cstdlib>

#include "base/files.hpp"
#include "lab/run/worker.hpp"
#include "lab/store/export.hpp"
#include "toy_lab.hpp"

// Stored games of outside programs count only while those would play them the same way, and no
// such program can foresee a deal.

namespace kibitz::lab {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class OutsidePrograms : public ToyLab {
 protected:
  // A bot that runs `start`, then always makes the move in `choice`.
  void write_bot(const std::string& start, const std::string& each = "") const {
    scratch.write("bot/bot.py", "import json, os, sys\nchoice = 0\n" + start + R"(
for line in sys.stdin:
    message = json.loads(line)
    )" + each + R"(
    move = message["legal"][choice] if message["type"] == "act" else None
    print(json.dumps({"protocol": 1, "move": move}), flush=True)
)");
  }

  Results contest(Destination destination = {}, const std::string& more = "") {
    Plan plan =
        duel("agents = ['bot=exec:python3 bot/bot.py', 'always', 'random']\ngames = 4\n" + more);
    return settled_run(plan, std::move(destination));
  }

  Results settled_run(Plan& plan, Destination destination = {}) {
    if (!destination.folder) destination.folder = out();
    settle_seed(plan, destination);
    return run(plan, destination, 1);
  }

  static double wins_over_rock(const Results& results) {
    double wins = 0;
    for (const CellResults& each : results.cells) {
      if (each.cell.team() != "bot + always") continue;
      for (const GameResult& game : each.games) wins += game.payoffs[0];
    }
    return wins;
  }
};

TEST_F(OutsidePrograms, AMissingOrChangedHelperModuleMakesItsGamesStale) {
  write_bot("try:\n    from helper import choice\nexcept ImportError:\n    pass");
  EXPECT_EQ(wins_over_rock(contest()), 1);
  scratch.write("bot/notes.txt", "no input");
  contest();
  EXPECT_EQ(played, 0);

  scratch.write("bot/helper.py", "choice = 1\n");
  EXPECT_EQ(wins_over_rock(contest()), 2);
  EXPECT_EQ(played, 8);
  contest();
  EXPECT_EQ(played, 0);

  scratch.write("bot/helper.py", "choice = 2 # scissors\n");
  EXPECT_EQ(wins_over_rock(contest()), 0);
  EXPECT_EQ(wins_over_rock(load_results(archive())), 0);
}

TEST_F(OutsidePrograms, SoDoesAFileThatIsReadLateOrByAChildOrFoundInAFolder) {
  scratch.write("far/1", "0");
  write_bot("", R"py(choice = int(os.popen("cat far/" + max(os.listdir("far"))).read()))py");
  contest();
  scratch.write("far/1", "1");
  EXPECT_EQ(wins_over_rock(contest()), 2);
  scratch.write("far/2", "2");
  EXPECT_EQ(wins_over_rock(contest()), 0);
}

TEST_F(OutsidePrograms, SoDoesAVariableThatItNamesButNotItsOwnOutput) {
  write_bot("choice = int(os.environ.get('TOY_CHOICE', 0))\nopen('log', 'a').write('x')");
  contest();
  setenv("TOY_OTHER", "1", 1);
  contest();
  EXPECT_EQ(played, 0);
  setenv("TOY_CHOICE", "1", 1);
  EXPECT_EQ(wins_over_rock(contest()), 2);
  unsetenv("TOY_CHOICE");
}

TEST_F(OutsidePrograms, OneThatUsesASocketAlwaysPlaysAgain) {
  write_bot("import socket\nsocket.socket(socket.AF_UNIX).connect_ex('no-server')");
  contest();
  contest();
  EXPECT_EQ(played, 8);
}

TEST_F(OutsidePrograms, AFailedStartIsTriedAgain) {
  Plan plan = duel("agents = ['random', 'always']\ngames = 2");
  {
    Session session(plan, {out()});
    GameRow row = *Worker(plan).play(0, 0);
    row.result.fault = Fault{Seats::of(0), cause::kStart, "the machine was busy"};
    session.add(std::array{row});
  }
  EXPECT_THAT(run(plan).cells[0].faults, IsEmpty());
  EXPECT_EQ(played, 2);
}

TEST_F(OutsidePrograms, AReportTellsOfShardsThatReadDifferentFiles) {
  write_bot("choice = int(open('weights').read())");
  scratch.write("weights", "0");
  contest({.shard = {1, 2}});
  scratch.write("weights", "1");
  contest({.shard = {2, 2}});
  EXPECT_THAT(load_results(archive()).warnings, Contains(HasSubstr("different versions of")));
  contest({.shard = {1, 2}});
  EXPECT_THAT(load_results(archive()).warnings, IsEmpty());
  EXPECT_EQ(wins_over_rock(load_results(archive())), 2);
}

TEST_F(OutsidePrograms, TheSeedIsASecretThatStaysWithTheResults) {
  write_bot("");
  const Results first = contest();
  const Seed seed = first.header.seed;
  ASSERT_TRUE(seed.is_secret());
  EXPECT_EQ(contest().header.seed, seed);
  EXPECT_THAT(read_file(write_report(catalog, first, out())), Not(HasSubstr(seed.digits())));
  EXPECT_EQ(courses(contest({scratch.path() / "again"}, "seed = '" + seed.digits() + "'")),
            courses(first));
  EXPECT_NE(contest({.fresh = true}).header.seed, seed);

  Plan built_in = hats("games = 1");
  EXPECT_EQ(settled_run(built_in, {scratch.path() / "plain"}).header.seed, Seed(1));
}

TEST_F(OutsidePrograms, NoProcessMeetsADealWithHiddenCardsTwice) {
  // It quits, and so forfeits, if it is given a seed again.
  write_bot(
      "seeds = []",
      R"py(if "seed" in message: seeds.append(message["seed"]); assert len(set(seeds)) == len(seeds))py");
  Plan plan = hats(
      "agents = [['exec:python3 bot/bot.py', 'random'], ['exec:python3 bot/bot.py', "
      "'deduce']]\ngames = 2");
  const Results results = settled_run(plan, {scratch.path() / "teams"});
  for (const CellResults& cell : results.cells) EXPECT_THAT(cell.faults, IsEmpty());
}

TEST_F(OutsidePrograms, AnExportLeavesNothingOfTheLastAndTouchesNothingElse) {
  run(duel("agents = ['always', 'random']\ngames = 4"));
  const std::filesystem::path returns = scratch.path() / "returns";
  export_games(catalog, archive(), {{}, "record", returns});
  scratch.write("returns/always/comments.txt", "mine");
  export_games(catalog, archive(), {{.agents = {"always"}, .game = 1}, "record", returns});
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(returns))
    names.insert(entry.path().filename().string());
  EXPECT_THAT(names, ::testing::ElementsAre(".export-files", "always", "comments.txt", "games.csv",
                                            "vs-random-0001.jsonl"));
}

}  // namespace
}  // namespace kibitz::lab
