#include <gmock/gmock.h>

#include "cli/shell.hpp"

namespace kibitz::testing {
namespace {

TEST(TowersBot, TheStarterBeatsRandomFromBothSidesWithoutAFault) {
  const std::string bot = "exec:python3 '" + source_path("examples/bots/towers_starter.py") + "'";
  const Json results =
      shell("kibitz tournament towers --games 40 --json --agent random --agent \"" + bot + '"')
          .json()["results"];
  EXPECT_EQ(results[1]["agent"], bot);
  // Its luck depends on its path, so leave a wide margin below its usual 35.
  EXPECT_GE(results[1]["wins"], 24);
  EXPECT_EQ(results[1]["forfeits"], 0);
}

// Plays three mistakes, and dies unless it is told each code and nothing of the turn in hand.
constexpr const char* kClumsyBot = R"(
import json, sys
moves, codes = ["spawn knight", "farm 0 0", "turret 99 0", "wait"], [0, -2, -4, -4]
for line in sys.stdin:
    message, reply = json.loads(line), {"protocol": 1}
    if message["type"] == "act":
        turn, (left, right) = message["view"]["turn"], message["view"]["sides"]
        assert right["code"] == codes[turn]
        assert len(left["farms"]) == turn and len(message["steps"]) == min(turn, 1)
        for step in message["steps"]:
            assert step["moves"][0] == "farm %d %d" % tuple(left["farms"][-1]["cell"])
            assert step["events"][-1]["code"] == codes[turn]
        reply = {"move": moves[turn]}
    print(json.dumps(reply), flush=True)
)";

TEST(TowersBot, IsToldTheCodeOfARefusedMoveAndNeverTheOthersMoveEarly) {
  const ScratchDir folder;
  folder.write("clumsy.py", kClumsyBot);
  EXPECT_THAT(shell(folder,
                    "kibitz play towers --set turns=4 --agent economy:farms=9 "
                    "--agent 'exec:python3 clumsy.py' --record game.jsonl"),
              Prints("drawn after 4 turns"));
  const Finished replayed = shell(folder, "kibitz replay game.jsonl");
  EXPECT_THAT(replayed, Prints("refused: Wrong action (-2)"));
  EXPECT_THAT(replayed, Prints("0  1  2  3  4  5  6  7  8  9\n 0  +"));
}

}  // namespace
}  // namespace kibitz::testing
