#include "cli/commands.hpp"
#include "cli/game_file.hpp"
#include "cli/narration.hpp"
#include "core/json.hpp"

namespace kibitz::cli {
namespace {

int run_replay(const Arguments& arguments, const Catalog& catalog) {
  const Record record = read_game_file(catalog, arguments.operands()[0]);
  if (arguments.json()) {
    print_json(summary_json(record, *replay(record)));
  } else {
    narrate(record, arguments.has("--boards"));
  }
  return 0;
}

}  // namespace

Command replay_command() {
  return {
      .name = "replay",
      .summary = "Check a saved game against the rules, and narrate it",
      .operands =
          {{"FILE",
            "A record, a GameMaster transcript, or another program's file that the game reads"}},
      .flags = {{"--boards", "", "Show the position after every step"}, json_flag()},
      .examples = {{"replay game.jsonl", "A game saved by play --record."},
                   {"replay transcript.txt --json", "Check what a referee printed."}},
      .run = run_replay};
}

}  // namespace kibitz::cli
