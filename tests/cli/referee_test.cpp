#include <csignal>
#include <sstream>
#include <thread>

#include "base/files.hpp"
#include "cli/shell.hpp"

namespace kibitz::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

const std::string kPatience = " --move-time 120 --start-time 120";

TEST(DropIn, RunsTheResponseFileAndReplaysTheTranscript) {
  const ScratchDir folder;
  const Finished run =
      shell(folder, "GameMaster @" + source_path("Random.vs.Random.txt") + " | tee game.txt");
  EXPECT_THAT(
      run.out,
      ::testing::StartsWith(
          "Will start game run by: 'breakthrough_master'\n"
          "Player1: 'breakthrough_random Random1'\nPlayer2: 'breakthrough_random Random2'\n"));
  EXPECT_THAT(run.out, HasSubstr("\n0:stdout all: BEGIN BREAKTHROUGH Random1 Random2\n"));
  EXPECT_THAT(run.out,
              ContainsRegex("\n0:stderr: Turn by 2:Random2 took  0h  0m +[0-9]+s +[0-9]+ms\n"));
  EXPECT_THAT(run.out, ContainsRegex("\n0:stdout all: FINAL Random. BEATS Random.\n"));
  const Json game = shell(folder, "kibitz replay game.txt --json").json();
  EXPECT_EQ(game["over"], true);
  EXPECT_EQ(game["fault"], nullptr);
  EXPECT_THAT(
      shell(folder,
            R"(sed -E 's/FINAL (.*) BEATS (.*)/FINAL \2 BEATS \1/' game.txt >x; kibitz replay x)"),
      IsRefused("but the moves do not"));
  EXPECT_THAT(shell(folder, "sed '/all: MOVE/p' game.txt >x; kibitz replay x"),
              IsRefused("x: line "));
}

TEST(DropIn, StandsInForProgramsThatWereNeverBuilt) {
  const Finished run = shell(
      "GameMaster -1 old/breakthrough_random -2 breakthrough_random -m old/breakthrough_master");
  EXPECT_THAT(run, Prints("BEGIN BREAKTHROUGH Random Random_2"));
  EXPECT_THAT(run.err, HasSubstr("Kibitz's own breakthrough_master"));
}

TEST(DropIn, GivesHelpAndRefusesBadUsage) {
  EXPECT_THAT(shell("GameMaster"), Prints("-1, --player1 COMMAND"));
  EXPECT_THAT(shell("kibitz referee --help"), Prints("@FILE"));
  EXPECT_THAT(shell("kibitz referee -1 cat"), IsRefused("is missing"));
  EXPECT_THAT(shell("yes | head -c 70000 >r; kibitz referee @r"), IsRefused("over 64 KiB"));
  EXPECT_THAT(shell("kibitz master pandemic"), IsRefused("cannot carry pandemic"));
  EXPECT_THAT(shell("kibitz bot breakthrough --name 'two words'"), IsRefused("has a space"));
}

// What the master makes of `lines` from the relay, once it has the names.
Finished mastered(const std::string& lines, const std::string& second = "B") {
  return shell(
      "breakthrough_master ignored",
      "1 banner\n#players 2\n#players 3\n#getname 0 server\n2 \n#getname 1 A\n#getname 2 " +
          second + '\n' + lines);
}

TEST(Master, PassesOverBabbleAndPunishesIllegalMoves) {
  const Finished run = mastered(
      "2 MOVE a 7 TO a 6\n1 move a2a3\n1 \n1 MOVE  2 TO a 3\n1 MOVE a 2 TO a 3 \nMOVE a 2 TO a "
      "3\n2 MOVE a 7 TO a 5\n");
  EXPECT_THAT(run, Prints("BEGIN BREAKTHROUGH A B\nMOVE a 2 TO a 3\nFINAL A BEATS B\n#quit\n"));
  EXPECT_THAT(run.err, HasSubstr("Received unknown or out of turn message: 2 MOVE a 7 TO a 6\n"));
  EXPECT_THAT(run.err, HasSubstr("Invalid move: 2 MOVE a 7 TO a 5\n"));
  EXPECT_THAT(mastered("1 MOVE apple 2x TO a +03\n"), Prints("FINAL B BEATS A"));
}

TEST(Master, NeverHangs) {
  EXPECT_THAT(mastered(""), Prints("BEGIN"));
  EXPECT_THAT(mastered("", "observer"), Prints("FINAL A BEATS Player2"));
  EXPECT_THAT(mastered("", "A").err, HasSubstr("duplicate names"));
  const ScratchDir folder;
  Job job(folder, R"({ printf '#players 3\n#getname 0 server\n#getname 1 A\n#getname 2 B\n'
    until grep -qs FINAL out; do sleep 0.05; done; } | kibitz master breakthrough --move-time 0.05 >out; cat out)",
          "");
  EXPECT_THAT(job.finish(), Prints("FINAL B BEATS A"));
}

TEST(ServedBot, EndsWithItsInputAndDiffersFromRunToRun) {
  const std::string begin = "BEGIN BREAKTHROUGH Random B\n";
  EXPECT_THAT(shell("breakthrough_random", begin), Prints("#name Random\nMOVE "));
  EXPECT_EQ(shell("breakthrough_random", "#quit\n" + begin).out, "#name Random\n");
  const Finished firsts =
      shell("for i in 1 2 3 4 5 6 7 8; do echo " + begin.substr(0, begin.size() - 1) +
            " | breakthrough_random | grep MOVE; done | sort -u | wc -l");
  EXPECT_GT(std::stoi(firsts.out), 1);
}

bool any_alive(const std::string& pids) {
  std::istringstream list(pids);
  for (pid_t pid = 0; list >> pid;) {
    if (kill(pid, 0) == 0) return true;
  }
  return false;
}

TEST(Referee, LeavesNoProcessWhenInterruptedOrKilled) {
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    const ScratchDir folder;
    folder.write("bot.sh", "trap '' TERM INT; sleep 600 & echo $$ $! >pids; echo '#name A'; wait");
    Job job(folder, "exec GameMaster -1 'sh bot.sh' -2 breakthrough_random -m breakthrough_master",
            "");
    ASSERT_TRUE(job.prints("BEGIN"));
    const std::string pids = read_file(folder.path() / "pids");
    EXPECT_TRUE(any_alive(pids));
    job.signal(signal);
    EXPECT_NE(job.finish().status, 0);
    // After SIGKILL the supervisors tidy up on their own.
    for (int i = 0; signal == SIGKILL && i < 6000 && any_alive(pids); ++i) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    EXPECT_FALSE(any_alive(pids)) << signal;
  }
}

TEST(Referee, NeverChargesItsOwnDelayToABot) {
  const ScratchDir folder;
  // While the referee is suspended, the bot is stuck on its full stderr.
  folder.write("bot.sh", R"(echo '#name A'; read -r begin; kill -STOP `cat referee`
    (sleep 2.2; kill -CONT `cat referee`) & head -c 300000 /dev/zero >&2
    echo 'MOVE a 2 TO a 4'; cat >/dev/null)");
  const std::string play = "kibitz play breakthrough --agent 'gm:sh bot.sh' --agent random";
  const Json game =
      shell(folder, "echo $$ >referee; exec " + play + " --move-time 2 --json").json();
  EXPECT_EQ(game["fault"]["cause"], "illegal move");
}

TEST(Check, SaysWhatIsWrong) {
  const ScratchDir folder;
  folder.write("chatty.sh", "read -r line; echo hello; echo oops >&2; exit 1");
  const Finished chatty = shell(folder, "toy_kibitz check duel 'exec:sh chatty.sh'" + kPatience);
  EXPECT_EQ(chatty.status, 1);
  EXPECT_THAT(chatty.out, HasSubstr("wrote \"hello\" instead of a JSON object"));
  folder.write("cheat.sh", "echo '#name A'; read -r line; echo 'MOVE a 2 TO b 2'; cat >/dev/null");
  EXPECT_THAT(shell(folder, "kibitz check breakthrough 'gm:sh cheat.sh'" + kPatience).out,
              ::testing::AllOf(HasSubstr("illegal move"), HasSubstr("The position was")));
  EXPECT_THAT(shell("kibitz check breakthrough random"), IsRefused("exec:COMMAND"));
}

#ifdef __linux__
TEST(Check, FindsOutputThatWasNeverFlushed) {
  const ScratchDir folder;
  folder.write("lazy.c",
               "#include <stdio.h>\n#include <unistd.h>\nint main() { char c; puts(\"#name A\"); "
               "return read(0, &c, 1); }");
  EXPECT_THAT(shell(folder, "kibitz check breakthrough lazy.c --start-time 2").out,
              HasSubstr("Its output was never flushed"));
}
#endif

class Starter : public ::testing::TestWithParam<std::string> {};

TEST_P(Starter, BuildsAndPlaysLegalGames) {
  const std::string bot = source_path("examples/bots/" + GetParam());
  const Json check =
      shell("kibitz check breakthrough " + bot + " --games 2 --json" + kPatience).json();
  EXPECT_EQ(check["games"], 2);
  EXPECT_EQ(check["warnings"], Json::array());
}

INSTANTIATE_TEST_SUITE_P(Bots, Starter,
                         ::testing::Values("gm_c.c", "gm_cpp.cpp", "GmJava.java", "gm_python.py",
                                           "exec_cpp.cpp", "exec_python.py"));

TEST(ExecStarter, MayBeNamedLikeAModuleThatItImports) {
  const std::string copy = "cp " + source_path("examples/bots/exec_python.py") + " random.py; ";
  EXPECT_THAT(shell(copy + "toy_kibitz check duel random.py --games 1" + kPatience),
              Prints("keeps to the protocol"));
}

TEST(ExecStarter, PlaysEveryGame) {
  const Json listing = shell("kibitz list --json").json();
  for (const Json& game : listing["games"]) {
    EXPECT_THAT(shell("kibitz check " + game["name"].get<std::string>() + ' ' +
                      source_path("examples/bots/exec_python.py") + " --games 1" + kPatience),
                Prints("keeps to the protocol"));
  }
}

}  // namespace
}  // namespace kibitz::testing
