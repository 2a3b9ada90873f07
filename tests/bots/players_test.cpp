#include <fcntl.h>
#include <unistd.h>

#include <set>

#include "base/json.hpp"
#include "base/text.hpp"
#include "bots/bots.hpp"
#include "bots/players/gm_protocol.hpp"
#include "catalog/catalog.hpp"
#include "core/play.hpp"
#include "process/child.hpp"
#include "support/toy_games.hpp"

namespace kibitz::testing {
namespace {

using ::testing::HasSubstr;

// An exec: bot that runs `act` for each move.
std::string exec_script(const std::string& act, const std::string& before = "") {
  return fmt::format(R"({}
while read -r line; do
  echo "$line" >>heard
  case $line in *'"type":"act"'*) {} ;; *) echo '{{"protocol":1}}' ;; esac
done)",
                     before, act);
}

const std::string kRock = R"(echo '{"move":"rock"}')";

// One bot in seat 0, and `random` in the other.
class Seated : public ::testing::Test {
 protected:
  void seat(const std::shared_ptr<const Rules>& chosen, const std::string& protocol,
            const std::string& body, const Limits& limits = kPatient) {
    rules = chosen;
    bot = resolve_agent(*rules, protocol + scripts.command(body), limits).make_player();
  }
  void seat_exec(const std::string& body, const Limits& limits = kPatient) {
    seat(toys.game("duel").rules(), "exec:", body, limits);
  }
  void seat_gm(const std::string& body, const Limits& limits = kPatient) {
    seat(games.game("breakthrough").rules(), "gm:", body, limits);
  }

  Result play() {
    const auto other = make_entrant(*rules, "random").make_player();
    const std::array controllers = {Controller{bot.get(), Seats::of(0)},
                                    Controller{other.get(), Seats::of(1)}};
    return play_game(*rules->start(1), controllers, 1);
  }
  // "cause: detail", or nothing.
  std::string fault() {
    const Result result = play();
    if (!result.fault) return {};
    EXPECT_EQ(result.outcome.payoffs[0], 0);
    return result.fault->cause + ": " + result.fault->detail;
  }

  Catalog toys = toy_catalog();
  Catalog games = builtin_catalog();
  Scripts scripts;
  std::shared_ptr<const Rules> rules;
  std::unique_ptr<Player> bot;
};
using ExecBot = Seated;
using GmBot = Seated;

TEST_F(ExecBot, HearsVersionOneOfTheProtocol) {
  seat(toys.game("duel").rules({{"rounds", "1"}}), "exec:", exec_script(kRock));
  play();
  EXPECT_EQ(scripts.read("heard"), read_file(source_path("tests/bots/exec_version_1.jsonl")));
}

TEST_F(ExecBot, KeepsItsProcessAndALogForEachGame) {
  seat_exec(exec_script("n=$((n+1)); echo move $n >&2; " + kRock));
  EXPECT_EQ(fault(), "");
  EXPECT_EQ(bot->take_log(), "move 1\nmove 2\nmove 3\n");
  EXPECT_EQ(fault(), "");
  EXPECT_EQ(bot->take_log(), "move 4\nmove 5\nmove 6\n");
}

TEST_F(ExecBot, SeesOnlyItsSeatsView) {
  seat(toys.game("hats").rules(), "exec:", exec_script(R"(echo '{"move":"guess 0"}')"));
  play();
  const Json act = parse_json(split(scripts.read("heard"), '\n')[1]);
  EXPECT_EQ(act["view"], rules->start(1)->view_json(Seats::of(0)));
  EXPECT_NE(act["view"], rules->start(1)->view_json(Seats::below(2)));
}

TEST_F(ExecBot, ForfeitsWithTheReason) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"exit 3", "crash: it exited with status 3"},
      {"exit 0", "quit: it exited with status 0"},
      {"kill -SEGV $$", "crash: it was ended by signal 11"},
      {"exec sleep 600 >&-", "crash: it closed its stdout"},
      {"echo thinking", "broke the protocol: it wrote \"thinking\" instead of a JSON object"},
      {"echo '{\"move\":3}'", "broke the protocol: it answered \"act\""},
      {"echo '{\"move\":\"Rock\"}'", "illegal move: it played \"Rock\""},
      {"yes ''", "output flood"},
      {"cat /dev/zero", "output flood"},
      {"cat /dev/zero >&2", "output flood: it wrote over 64 MB to stderr"}};
  for (const auto& [act, reason] : cases) {
    seat_exec(exec_script(act));
    EXPECT_THAT(fault(), HasSubstr(reason));
    EXPECT_LT(bot->take_log().size(), kMaxLogBytes + 100);
  }
}

TEST_F(ExecBot, LosesOnTimeButOnlyThatGame) {
  seat_exec(exec_script("sleep 600", "echo $$ >>pids"), kHasty);
  EXPECT_THAT(fault(), HasSubstr("timeout: it did not answer \"act\" within 0.05 s"));
  EXPECT_THAT(fault(), HasSubstr("timeout"));
  EXPECT_EQ(scripts.started_and_alive(), std::pair(2, 0));
  seat_exec("sleep 600", {.start_seconds = 0.05});
  EXPECT_THAT(fault(), HasSubstr("did not start"));
}

TEST_F(ExecBot, MayExitAfterEachGame) {
  seat_exec(R"(while read -r line; do echo '{"protocol":1,"move":"rock"}'
               case $line in *'"end"'*) exit ;; esac; done)");
  for (int game = 0; game < 3; ++game) EXPECT_EQ(fault(), "");
}

TEST_F(ExecBot, IsNotFrozenByItsOwnStderr) {
  seat_exec(exec_script("head -c 1000000 /dev/zero >&2; " + kRock));
  EXPECT_EQ(fault(), "");
  EXPECT_THAT(bot->take_log(), HasSubstr("bytes left out"));
}

TEST_F(ExecBot, ThatNeverStartsLoses) {
  const std::string script = scripts.folder().write("bot", "#!/no/such/interpreter\n");
  std::filesystem::permissions(script, std::filesystem::perms::owner_all);
  rules = toys.game("duel").rules();
  bot = resolve_agent(*rules, "exec:" + script).make_player();
  EXPECT_THAT(fault(), HasSubstr("did not start: it could not be started"));
}

#ifdef __linux__
TEST_F(ExecBot, IsHeldToItsMemory) {
  Limits limits = kPatient;
  limits.memory_mb = 30;
  seat_exec(exec_script("{ head -c 100000000 /dev/zero; sleep 600; } | tail"), limits);
  EXPECT_THAT(fault(), HasSubstr("memory: it used over 30 MB"));
}

TEST_F(ExecBot, IsChargedForItsChildrensCpuTime) {
  seat_exec(exec_script("sh -c 'while [ $((i+=1)) -lt 40000 ]; do :; done'; " + kRock));
  play();
  const double first = bot->child_cpu_seconds();
  EXPECT_GT(first, 0.02);
  play();
  EXPECT_GT(bot->child_cpu_seconds(), first + 0.01);
}

TEST_F(ExecBot, LeavesNoDescendantHoweverStubborn) {
  seat_exec(exec_script(kRock, R"(trap '' TERM; echo $$ >>pids
    sleep 600 & echo $! >>pids
    (setsid sleep 600 & echo $! >>pids))"));
  play();
  EXPECT_EQ(scripts.started_and_alive(), std::pair(3, 3));
  bot.reset();
  EXPECT_EQ(scripts.started_and_alive(), std::pair(3, 0));
}

TEST(ChildProcess, InheritsNoOtherFile) {
  const Child other(find_program("cat"), 100);
  const int careless = open("/dev/null", O_RDONLY);
  Child child(find_program("ls /proc/self/fd"), 100);
  while (!child.ended()) child.exchange(1);
  std::string files;
  while (const auto line = child.next_line()) files += *line;
  EXPECT_EQ(files, "0123");  // The last is the folder that ls reads.
  close(careless);
}

TEST(ChildProcess, InheritsNoIgnoredOrBlockedSignal) {
  const auto before = std::signal(SIGPIPE, SIG_IGN);
  Child child(find_program("grep -cE '^Sig(Blk|Ign):.*0{7}$' /proc/self/status"), 100);
  std::signal(SIGPIPE, before);
  while (!child.ended()) child.exchange(1);
  EXPECT_EQ(child.next_line(), "2");
}

TEST(ChildProcess, DiesWithItsSupervisor) {
  Child child(find_program("sh -c 'echo $PPID; echo $$; exec sleep 600'"), 100);
  std::vector<std::string> pids;
  while (pids.size() < 2) {
    child.exchange(1);
    while (const auto line = child.next_line()) pids.push_back(*line);
  }
  kill(std::stoi(pids[0]), SIGKILL);
  while (!child.ended()) child.exchange(1);
  // Whoever adopts it may leave it a zombie.
  Child watch(find_program(fmt::format("timeout 60 sh -c 'while grep -qs \"State:.[RSD]\" "
                                       "/proc/{}/status; do sleep 0.01; done'",
                                       pids[1])),
              100);
  while (!watch.ended()) watch.exchange(1);
  EXPECT_TRUE(watch.succeeded());
}
#endif

TEST(ChildProcess, CanBeWrittenToWhenDeadOrDeaf) {
  Child dead(find_program("true"), 100);
  Child deaf(find_program("sh -c 'exec <&-; echo deaf; sleep 600'"), 100);
  while (!dead.ended()) dead.exchange(1);
  while (!deaf.next_line()) deaf.exchange(1);
  for (Child* child : {&dead, &deaf}) child->send(std::string(1'000'000, 'x'));
  EXPECT_TRUE(dead.succeeded());
  EXPECT_FALSE(deaf.failure());
}

TEST_F(GmBot, HearsItsOwnMoveAndTheVerdict) {
  seat_gm(R"(echo a banner; printf '#name Opponent\r\n#players\r#getname 0\n'
    while read -r line; do echo "$line" >>heard
      case $line in BEGIN*) echo 'move a2a3'; echo 'MOVE a 2 TO a 3 ' ;; MOVE*7*) echo 'MOVE a 3 TO a 5' ;; esac
    done)");
  EXPECT_EQ(fault(), "illegal move: it sent \"MOVE a 3 TO a 5\"");
  const std::string heard = scripts.read("heard");
  EXPECT_THAT(heard, HasSubstr("#players 3\n#getname 0 server\n"));
  EXPECT_THAT(heard, HasSubstr("BEGIN BREAKTHROUGH Opponent Rival\nMOVE a 2 TO a 3\nMOVE "));
  EXPECT_THAT(heard, ::testing::EndsWith("FINAL Rival BEATS Opponent\n#quit\n"));
}

TEST_F(GmBot, ForfeitsWithTheReason) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"echo '#name Ada Lovelace'", "bad name"},
      {"echo '#name server'", "bad name"},
      {"echo '#name observer'", "bad name"},
      {"echo '#master'", "broke the protocol"},
      {"echo '#name A'; read l; echo '#quit'", "quit: it sent #quit"},
      {"echo '#name A'; read l; exit 1", "crash"},
      {"echo '#name A'; read l; yes 'FINAL A BEATS Opponent'", "output flood"},
      {"echo '#name A'; read l; echo 'MOVE A 2 TO A 3'", "illegal move"},
      {"echo '#name A'; read l; echo 'MOVE apple 2x TO a +03'", "illegal move"},
      {"echo '#name A'; read l; echo 'MOVE l 1 TO l 2'", "illegal move"}};
  for (const auto& [body, reason] : cases) {
    seat_gm(body + "\nwhile read l; do :; done");
    EXPECT_THAT(fault(), HasSubstr(reason)) << body;
  }
  seat_gm("echo '#name A'; cat >/dev/null", kHasty);
  EXPECT_THAT(fault(), HasSubstr("timeout: it did not move within 0.05 s"));
  seat_gm("echo '#nameA'; cat >/dev/null", {.start_seconds = 0.05});
  EXPECT_THAT(fault(), HasSubstr("did not start: it did not send #name"));
}

TEST_F(GmBot, NeedsAGameThatTheProtocolCanCarry) {
  EXPECT_THAT(refusal([&] { seat(toys.game("duel").rules(), "gm:", ""); }),
              HasSubstr("exec: suits"));
  seat_gm("");
  EXPECT_FALSE(resolve_agent(*rules, "gm:cat").takes_openings);
  for (const char* text :
       {" MOVE a 2 TO a 3", "MOVE  2 TO a 3", "move a 2 to a 3", "MOVE a2 TO a3", ""}) {
    EXPECT_FALSE(read_move_line(*rules, text)) << text;
  }
}

TEST(Commands, AreSplitLikeAShellsWithoutExpansion) {
  using Words = std::vector<std::string>;
  EXPECT_EQ(split_command(R"( a  'b c'"d \" e" f\ g $HOME * '')"),
            (Words{"a", "b cd \" e", "f g", "$HOME", "*", ""}));
  EXPECT_EQ(split_command("a \\\n b\\\nc \"\\$\\x\""), (Words{"a", "bc", "$\\x"}));
  EXPECT_EQ(quote_word("game(1).jsonl"), "'game(1).jsonl'");
  EXPECT_THAT(refusal([] { split_command("a 'b"); }), HasSubstr("never closes"));
  Rng rng(1);
  for (int i = 0; i < 300; ++i) {
    std::string word(rng.below(6), ' ');
    for (char& c : word) c = rng.pick(std::string_view("a '\"\\\t"));
    EXPECT_EQ(split_command(quote_word(word)), Words{word});
  }
}

TEST(Commands, RunTheProgramThatTheyName) {
  const ScratchDir folder;
  for (const char* name : {"my", "my bot"}) {
    std::filesystem::permissions(folder.write(name, "#!/bin/sh\n"),
                                 std::filesystem::perms::owner_all);
  }
  const std::string path = (folder.path() / "my bot").string();
  EXPECT_EQ(find_program(path).file, path);
  EXPECT_EQ(find_program(quote_word(path) + " x").file, path);
  EXPECT_THAT(refusal([&] { find_program("my", folder.path()); }), HasSubstr("did you mean ./my"));
  EXPECT_THAT(refusal([&] { find_program(folder.write("bot.py", "")); }), HasSubstr("chmod +x"));
  EXPECT_THAT(refusal([] { outside_bot("exec: "); }), HasSubstr("empty"));
}

TEST(Commands, AreIdentifiedByTheirFilesAndLimits) {
  const ScratchDir folder;
  const Catalog toys = toy_catalog();
  const auto rules = toys.game("duel").rules();
  const std::string spec =
      fmt::format("exec:sh {} --weights={}", folder.write("bot.sh", "1"), folder.write("w", "1"));
  std::set<std::string> seen = {resolve_agent(*rules, spec).identity};
  EXPECT_FALSE(seen.insert(resolve_agent(*rules, spec).identity).second);
  EXPECT_TRUE(seen.insert(resolve_agent(*rules, spec, kHasty).identity).second);
  for (const char* file : {"bot.sh", "w"}) {
    folder.write(file, "2");
    EXPECT_TRUE(seen.insert(resolve_agent(*rules, spec).identity).second);
  }
}

TEST(Lines, EndAtAnyLineEndHoweverTheyArrive) {
  const std::string_view stream = "a\r\nb\rc\n\nd";
  for (std::size_t cut = 0; cut <= stream.size(); ++cut) {
    LineBuffer buffer;
    std::string seen;
    for (const std::string_view part : {stream.substr(0, cut), stream.substr(cut)}) {
      buffer.add(part);
      while (const auto line = buffer.next()) seen += *line + '|';
    }
    EXPECT_EQ(seen, "a|b|c||");
    buffer.finish();
    EXPECT_EQ(buffer.next(), "d");
  }
}

}  // namespace
}  // namespace kibitz::testing
