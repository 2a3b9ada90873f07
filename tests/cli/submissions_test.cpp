#include <filesystem>
#include <string>

#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/shell.hpp"
#include "process/sandbox/restrictions.hpp"

namespace kibitz::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kAmpleTime = " --move-time 120 --start-time 120";

// The cheat tries what it can, says what worked, and then plays like its rival.
void write_class(const ScratchDir& folder) {
  const std::string starter = read_file(source_path("examples/bots/gm_python.py"));
  folder.write("class/rival.py", starter);
  folder.write("class/cheat/main.py", "top = '" + folder.path().string() + R"('
import glob, os, sys
def attempt(name, deed):
    try:
        deed()
        print("managed to", name, file=sys.stderr, flush=True)
    except (OSError, IndexError):
        print("failed to", name, file=sys.stderr, flush=True)
attempt("read", lambda: open(top + "/class/rival.py").read())
attempt("change", lambda: open(glob.glob(top + "/out/workshop/rival*/bot/main.py")[0], "a"))
attempt("write", lambda: open(top + "/out/results.sqlite", "r+b"))
attempt("signal", lambda: os.kill(int(open("pid").read()), 18))
)" + starter);
}

// What the cheat wrote to stderr, from the store's own bytes.
std::string cheats_log(const ScratchDir& folder, const std::string& flags,
                       const std::string& before = "") {
  const Finished run =
      shell(folder, before +
                        "echo $$ >class/cheat/pid; exec kibitz tournament breakthrough "
                        "--bots class --games 2 --threads 1 --out out --fresh" +
                        (kAmpleTime + flags));
  EXPECT_THAT(run, Prints("cheat"));
  EXPECT_THAT(run.out, Not(HasSubstr("crash")));
  return read_file(folder.path() / "out/results.sqlite");
}

auto fails_at_everything() {
  return AllOf(HasSubstr("failed to signal"), Not(HasSubstr("managed to")));
}

TEST(Cheat, FailsInTheSandboxAndOnlyThere) {
  const ScratchDir folder;
  write_class(folder);
  EXPECT_THAT(cheats_log(folder, ""), fails_at_everything());
  EXPECT_THAT(cheats_log(folder, " --master 'kibitz master breakthrough'"), fails_at_everything());
  EXPECT_THAT(cheats_log(folder, " --no-sandbox"),
              AllOf(HasSubstr("managed to signal"), Not(HasSubstr("failed to"))));
}

TEST(Cheat, FailsWhereUserNamespacesAreForbiddenOrNothingIsPlayed) {
  const ScratchDir folder;
  write_class(folder);
  folder.write("bin/bwrap",
               "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2; exit 1");
  const std::string forbid = "chmod +x bin/bwrap; PATH=$PWD/bin:$PATH; ";
  if (landlock_suffices()) {
    EXPECT_THAT(cheats_log(folder, "", forbid), fails_at_everything());
  } else {
    EXPECT_THAT(shell(folder, forbid + "kibitz check breakthrough class/cheat"),
                AllOf(IsRefused("No permissions"), IsRefused("--no-sandbox")));
  }
}

TEST(FolderBots, AreNotPlayedAgainUnlessAPackageThatTheyReadChanges) {
  const ScratchDir folder;
  folder.write("class/ada.py",
               "import helper\n" + read_file(source_path("examples/bots/gm_python.py")));
  folder.write("class/bob.c", read_file(source_path("examples/bots/gm_c.c")));
  const std::string package = "$(echo env/lib/python*)/site-packages/helper.py; ";
  const std::string run =
      std::string("PATH=$PWD/env/bin:$PATH kibitz tournament breakthrough --bots class --games 2") +
      kAmpleTime;
  EXPECT_THAT(shell(folder, "python3 -m venv --without-pip env; echo >" + package + run).out,
              AllOf(HasSubstr("ada"), Not(HasSubstr("crash"))));
  EXPECT_THAT(shell(folder, run).err, HasSubstr("none is missing"));
  EXPECT_THAT(shell(folder, "echo 1/0 >" + package + run), Prints("crash"));
}

TEST(ArenaBot, HearsTheLinesOfItsOwnSimulator) {
  const ScratchDir folder;
  folder.write("lane.json",
               R"({"MAP_SIZE_X": 3, "MAP_SIZE_Y": 2, "path": [[0, 0], [1, 0], [2, 0], [2, 1]],
                                "obstacles": [[1, 1]]})");
  folder.write("bot.sh", R"(hear() { read -r line; echo "$line" >>heard; }
hear; hear; echo READY; echo 'F 0 1'; hear; hear; echo 'S archer'; hear; hear; echo W; hear)");
  EXPECT_THAT(
      shell(folder,
            std::string(
                "kibitz play towers --set map=lane.json --set turns=3 --set gold=500"
                " --agent 'lines:sh bot.sh' --agent 'lines:sh -c \"echo READY; yes W | head -3; "
                "cat >/dev/null\"'") +
                kAmpleTime),
      Prints("turn limit"));
  const auto heard = split(read_file(folder.path() / "heard"), '\n');
  ASSERT_EQ(heard.size(), 8);
  EXPECT_EQ(heard[0], "360 120 120 left");
  EXPECT_EQ(heard[2], "F 0 1 | W");
  EXPECT_EQ(heard[4], "S archer | W");
  EXPECT_EQ(heard[6], "END");
  Json board = Json::parse(heard[5]);
  EXPECT_EQ(board["arena"], Json::parse(R"({"base": {"left": [0, 0], "right": [2, 1]},
      "path": [[0, 0], [1, 0], [2, 0], [2, 1]], "obstacles": [[1, 1]], "map_size": [3, 2]})"));
  EXPECT_EQ(board["players"]["left"]["buildings"],
            Json::parse(R"({"turrets": [], "farms": [[0, 1]]})"));
  EXPECT_EQ(board["players"]["left"]["units"], Json::array({0}));
  EXPECT_EQ(board["players"]["right"]["gold"], 520);
}

TEST(ArenaBot, IsGivenItsPackageAndPlaysByItsPath) {
  const ScratchDir folder;
  const std::string start = R"(
from bot_package.bot import Bot
from bot_package.move import Move
class Mine(Bot):
    def make_move(self):
)";
  folder.write("rush.py",
               start + "        return Move.Spawn('Swordsman')\nwhile True: Mine().run()");
  folder.write("idle.py", start + "        return Move.Wait()\nwhile True: Mine.run()");
  folder.write("odd.py", start + "        return 'X'\nMine().run()");
  EXPECT_THAT(
      shell(folder, std::string("kibitz play towers --agent idle.py --agent rush.py") + kAmpleTime),
      Prints("gets through"));
  EXPECT_THAT(shell(folder, std::string("kibitz check towers odd.py") + kAmpleTime).out,
              AllOf(HasSubstr("illegal move"), HasSubstr("a move looks like W, S swordsman")));
  EXPECT_THAT(shell("kibitz play breakthrough --agent lines:cat"), IsRefused("no line protocol"));
}

}  // namespace
}  // namespace kibitz::testing
