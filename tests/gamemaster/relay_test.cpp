#include "gamemaster/relay.hpp"

#include "bots/bots.hpp"
#include "gamemaster/relay_flags.hpp"
#include "gamemaster/turn_watch.hpp"
#include "process/child.hpp"

namespace kibitz::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

// Like the original's master, it takes whatever line comes next for the answer to its query.
const std::string kHandshake = R"(
echo '#name server'; echo '#master'
until [ "$n" = 3 ]; do echo '#players'; read -r word n; [ "$word" = '#players' ] || exit 9; done
echo '#getname 1'; read -r word id one; echo '#getname 2'; read -r word id two
echo "BEGIN RACE $one $two"
)";

// The first to say "win" wins, and "cheat" loses.
const std::string kRaceMaster = kHandshake + R"(
while read -r id text; do case "$id $text" in
  '1 win'|'2 cheat') echo "FINAL $one BEATS $two"; echo '#quit' ;;
  '2 win'|'1 cheat') echo "Invalid move: $text" | grep cheat >&2; echo "FINAL $two BEATS $one"; echo '#quit' ;;
  [12]' step') echo step ;;
esac; done)";

const std::string kListen = "\nwhile read -r line; do :; done";

// Runs `act` when the game begins, and writes what it hears to the file `name`.
std::string racer(const std::string& name, const std::string& act = ":",
                  const std::string& file = "") {
  return fmt::format(R"(echo '#name {}'
while read -r line; do echo "$line" >>'{}'; case $line in BEGIN*) {} ;; esac; done)",
                     name, file.empty() ? name : file, act);
}

class Relayed : public ::testing::Test {
 protected:
  RelayResult contest(const std::string& first, const std::string& second,
                      const std::string& master = kRaceMaster, const Limits& limits = kPatient) {
    return play_under_master(find_program(scripts.command(master)),
                             *outside_bot("gm:" + scripts.command(first)),
                             *outside_bot("gm:" + scripts.command(second)), limits);
  }

  Scripts scripts;
};

TEST_F(Relayed, PassesEachLineToWhomTheProtocolSays) {
  const RelayResult result =
      contest(racer("A",
                    "echo '#hello'; echo '#getname 7'; echo '#getname x'; echo '#quit now'; echo "
                    "'#name Z'; echo note >&2; echo win"),
              racer("B"));
  EXPECT_EQ(result.winner, 0);
  EXPECT_FALSE(result.fault);
  EXPECT_EQ(scripts.read("A"),
            "BEGIN RACE A B\n#getname 7 null\n#getname x null\nFINAL A BEATS B\n#quit\n");
  EXPECT_EQ(scripts.read("B"), "BEGIN RACE A B\nFINAL A BEATS B\n#quit\n");
  EXPECT_EQ(result.logs[0], "note\n");
  EXPECT_THAT(result.transcript, HasSubstr("\nReceived #getname query from server; answer: B\n"));
  EXPECT_THAT(result.transcript, HasSubstr("\n1:stdout: win\n"));
  EXPECT_THAT(result.transcript, HasSubstr("\nMalformed #getname query from A. ID was not"));
  EXPECT_THAT(result.transcript, Not(HasSubstr("note")));
}

TEST_F(Relayed, LetsTwoBotsWithOneNameMeet) {
  const RelayResult result = contest(racer("X", ":", "one"), racer("X", "echo win", "two"));
  EXPECT_EQ(result.winner, 1);
  EXPECT_EQ(scripts.read("one"), "BEGIN RACE X X_2\nFINAL X_2 BEATS X\n#quit\n");
  EXPECT_EQ(scripts.read("two"), "BEGIN RACE X_2 X\nFINAL X BEATS X_2\n#quit\n");
}

TEST_F(Relayed, KeepsPathsOutOfTheNamesThatTheMasterHears) {
  const RelayResult result = contest(racer("../up", "echo win", "one"), racer("B"));
  EXPECT_THAT(result.transcript, HasSubstr("FINAL .._up BEATS B"));
  EXPECT_THAT(scripts.read("one"), HasSubstr("FINAL ../up BEATS B"));
}

TEST_F(Relayed, KeepsBannersOutOfTheHandshake) {
  const RelayResult result = contest("echo hello; echo\n" + racer("A", "echo win"), racer("B"),
                                     "echo quiet mode" + kRaceMaster);
  EXPECT_EQ(result.winner, 0) << result.transcript;
}

TEST_F(Relayed, CountsAWinningMoveFromAPlayerThatExitsAtOnce) {
  const RelayResult result = contest(racer("A", "printf win; exit"), racer("B"));
  EXPECT_EQ(result.winner, 0) << result.transcript;
  EXPECT_FALSE(result.fault);
}

TEST_F(Relayed, MakesAFaultyPlayerLoseWithTheReason) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {racer("A", "exit 1"), cause::kCrash},
      {racer("A", "echo '#quit'"), cause::kQuit},
      {racer("A", "echo '#master'; echo 'FINAL A BEATS B'"), cause::kProtocol},
      {racer("A", "yes 'FINAL A BEATS B'"), cause::kFlood},
      {racer("A", "echo cheat"), cause::kIllegal},
      {racer("server"), cause::kName},
      {racer("observer"), cause::kName},
      {racer("two words"), cause::kName},
      {"exit 1", cause::kCrash}};
  for (const auto& [body, why] : cases) {
    const RelayResult result = contest(body, racer("B"));
    ASSERT_TRUE(result.fault) << result.transcript;
    EXPECT_EQ(result.fault->cause, why) << body;
    EXPECT_EQ(result.fault->seats, Seats::of(0)) << body;
    EXPECT_EQ(result.winner, 1) << body;
  }
}

TEST_F(Relayed, EndsAGameThatStandsStill) {
  const RelayResult stuck = contest(racer("A"), racer("B"), kRaceMaster, kHasty);
  ASSERT_TRUE(stuck.fault) << stuck.transcript;
  EXPECT_EQ(stuck.fault->cause, cause::kTimeout);
  EXPECT_THAT(stuck.transcript, HasSubstr("Referee: player 1 forfeits (timeout)"));
  EXPECT_THAT(scripts.read("B"), HasSubstr("FINAL B BEATS A"));

  const RelayResult nameless = contest(racer("A"), kListen, kRaceMaster, {.start_seconds = 0.3});
  ASSERT_TRUE(nameless.fault);
  EXPECT_TRUE(nameless.fault->seats.contains(1));
  EXPECT_EQ(nameless.fault->cause, cause::kStart);
}

TEST_F(Relayed, BlamesNoPlayerForTheMaster) {
  const std::string mute = "echo '#master'; echo hello" + kListen;
  EXPECT_THAT(contest(racer("A"), racer("B"), mute, kHasty).problem, HasSubstr("cannot tell"));
  const RelayResult crashed = contest(racer("A"), racer("B"), kHandshake + "exit 4");
  EXPECT_THAT(crashed.problem, HasSubstr("the master exited with status 4"));
  EXPECT_FALSE(crashed.winner || crashed.fault || crashed.orderly);
  EXPECT_TRUE(contest(racer("A"), racer("B"), kHandshake + "echo FINAL DRAW; echo '#quit'").draw);
}

TEST_F(Relayed, KillsChildrenThatIgnoreTheEnd) {
  const std::string stubborn = "trap '' TERM; echo $$ >>pids; sleep 600 & echo $! >>pids\n";
  contest(stubborn + racer("A", "echo win"), stubborn + racer("B"), stubborn + kRaceMaster);
  EXPECT_EQ(scripts.started_and_alive(), std::pair(6, 0));
}

TEST_F(Relayed, HonoursMasterOutsideContests) {
  const auto program = [&](const std::string& body) { return find_program(scripts.command(body)); };
  const auto ignore = [](std::string_view /*line*/) {};
  const std::string second_master = R"(echo '#master'; echo '#name observer'
    while read -r line; do [ "$line" != '2 psst' ] || { echo overheard; echo '#quit'; }; done)";
  run_relay({{program(kRaceMaster), program(second_master), program(racer("B", "echo psst"))},
             kPatient,
             false,
             ignore,
             ignore});
  EXPECT_THAT(scripts.read("B"), HasSubstr("overheard\n#quit"));
}

TEST(Blame, FallsOnlyOnAPlayerWhoseTurnItSurelyIs) {
  TurnWatch turns;
  EXPECT_FALSE(turns.to_blame());
  turns.begin(0);
  turns.player_said(0, "a");
  EXPECT_FALSE(turns.to_blame());
  turns.master_broadcast("a");
  turns.master_broadcast("the board");
  EXPECT_EQ(turns.to_blame(), 1);
  turns.player_said(1, "nonsense");
  turns.master_noted("Received unknown message: 2 nonsense");
  EXPECT_EQ(turns.to_blame(), 1);
  turns.player_said(1, "b");
  EXPECT_FALSE(turns.to_blame());
  turns.master_broadcast("b");
  turns.player_said(1, "a second move in a row");
  turns.master_broadcast("a second move in a row");
  EXPECT_FALSE(turns.to_blame());
}

TEST(RelayCommandLine, TakesEveryFormOfTheOriginal) {
  const ScratchDir folder;
  const std::string file = folder.write(
      "set-up", "\xef\xbb\xbf# comment\r\n\r\n-1 cat O'Brien\r\n--player2\r\n\"cat two\"");
  const RelayFlags flags = read_relay_flags(
      {"", "stray", "-mcat  m", "--master=true", "@" + file, "--memory=9"}, {"--memory"});
  using Words = std::vector<std::string>;
  EXPECT_EQ(flags.programs[0].words, (Words{"cat", "m"}));
  EXPECT_EQ(flags.programs[1].words, (Words{"cat", "O'Brien"}));
  EXPECT_EQ(flags.programs[2].words, (Words{"cat", "two"}));
  EXPECT_EQ(flags.others, (Words{"--memory", "9"}));
  EXPECT_EQ(flags.warnings.size(), 3);
  const auto refused = [](const Words& words) {
    return refusal([&] { read_relay_flags(words, {}); });
  };
  EXPECT_THAT(refused({"--mastr", "cat"}), HasSubstr("did you mean --master"));
  EXPECT_THAT(refused({"-m", "cat", "-1", "cat"}), HasSubstr("--player2 is missing"));
  EXPECT_THAT(refused({"-m"}), HasSubstr("needs a value"));
  EXPECT_THAT(refused({"@nowhere"}), HasSubstr("nowhere"));
  EXPECT_THAT(refused({"-mcat", "-1cat", "-2./nowhere"}), HasSubstr("--player2: cannot run"));
}

TEST(UnderAMaster, ABotThatWasNotBuiltForfeits) {
  const Bot broken{.name = "a", .failure = "no main", .build_log = "what the compiler said"};
  const RelayResult result =
      play_under_master(find_program("cat"), *outside_bot("gm:cat"), broken, kPatient);
  EXPECT_EQ(result.winner, 0);
  EXPECT_EQ(result.fault->cause, cause::kBuild);
  EXPECT_EQ(result.logs[1], broken.build_log);
}

}  // namespace
}  // namespace kibitz::testing
