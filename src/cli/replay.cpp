#include <fmt/format.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/common/experiment.hpp"
#include "cli/common/game_files.hpp"
#include "coach/game_file.hpp"
#include "coach/narration.hpp"

namespace kibitz::cli {
namespace {

// A game under an outside master has only its transcript.
void show_transcript(const lab::StoredGame& game, const Arguments& arguments) {
  const Outcome& outcome = game.row.result.outcome;
  if (arguments.json()) {
    return print_json({{"game", game.game},
                       {"turns", outcome.turns},
                       {"over", outcome.ending != lab::kNoResult},
                       {"score", outcome.score}});
  }
  for (const std::string& line : split(game.log(lab::GameLog::kTranscript), '\n')) {
    fmt::print("{}\n", printable(line));
  }
  if (const auto& fault = game.row.result.fault)
    fmt::print("{}\n", printable(fault->cause + ": " + fault->detail));
}

int run_replay(const Arguments& arguments, const Catalog& catalog) {
  const std::string& path = arguments.operands()[0];
  GameFile file;
  if (std::filesystem::is_directory(path)) {
    const lab::StoredGame game = lab::load_stored_game(catalog, path, game_query(arguments));
    if (!game.record) {
      show_transcript(game, arguments);
      return 0;
    }
    file.record = *game.record;
  } else {
    file = open_game_file(catalog, path, file_options(arguments));
  }
  const Record& record = file.record;
  if (arguments.json()) {
    print_json(summary_json(record, *replay(record)));
  } else {
    fmt::print("{}", narration(record, arguments.has("--boards"), witnesses(file)));
    for (const Gap& gap : file.gaps) {
      if (gap.kind != Gap::Kind::kGuessed) continue;
      fmt::print("What step {} told is a guess: {}.\n", gap.steps, gap.text);
    }
  }
  return 0;
}

}  // namespace

Command replay_command() {
  return {
      .name = "replay",
      .summary = "Check a saved game against the rules, and narrate it",
      .operands = {{"FILE|DIR",
                    "A record, a GameMaster transcript, another program's file or share link, "
                    "or a folder of results"}},
      .flags = {{"--boards", "", "Show the position after every step"},
                agent_flag("In a folder, whose game: a team by seat, or the two sides"),
                set_flag("In a folder, which setting; for a log, an option that it does not state"),
                {"--game", "I", "In a folder or a file of several, which game, counted from 0"},
                json_flag()},
      .examples = {{"replay game.jsonl", "A game saved by play --record."},
                   {"replay transcript.txt --json", "Check what a referee printed."},
                   {"replay big --agent best --game 7", "A game from a study."}},
      .run = run_replay};
}

}  // namespace kibitz::cli
