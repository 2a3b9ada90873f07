#include "cli/commands.hpp"
#include "cli/common/experiment.hpp"

namespace kibitz::cli {
namespace {

int run_tournament(const Arguments& arguments, const Catalog& catalog) {
  lab::Design design = design_from(arguments, catalog, lab::Kind::kTournament);
  design.gauntlet |= arguments.has("--gauntlet");
  if (const auto test = arguments.text("--sprt")) design.sprt = parse_sprt(*test);
  if (const auto plies = arguments.integer("--opening-plies", {0, lab::kMaxOpeningPlies})) {
    design.opening_plies = static_cast<int>(*plies);
  }
  return conduct(std::move(design), arguments, catalog);
}

}  // namespace

Command tournament_command() {
  return {
      .name = "tournament",
      .summary = "Rank agents and bots at a competitive game",
      .description =
          "Every pair meets, and plays each opening from both sides. A bot that fails loses that "
          "game and nothing else. Games are saved as they finish: the same command goes on after "
          "an interruption, and a changed bot plays only its own games again. It ends with a "
          "table, grades.csv and report.html. Flags override a file.",
      .operands = {{"GAME|FILE.toml", "A game or a tournament file; with --master, any name",
                    false}},
      .flags = with_experiment_flags(
          {agent_flag("An agent to enter"),
           set_flag("Set an option of the game; a comma list sweeps it"),
           games_flag("Games for each pairing in each setting; with --sprt, the most to play"),
           {"--gauntlet", "", "Only the first agent meets the others"},
           {"--sprt", "ELO0,ELO1",
            "Play two agents until it is clear which of these leads (in logistic Elo) the first "
            "has"},
           {"--opening-plies", "N",
            "Random moves that open each pair of games (default: the game's own)"},
           {"--master", "COMMAND", "An outside program that knows the rules, for gm: bots"}}),
      .examples = {{"tournament GAME --agent best --agent random --games 20", "A match."},
                   {"tournament GAME --bots class --games 10 --move-time 1", "A folder of bots."},
                   {"tournament GAME --agent exec:./new --agent exec:./old --sprt 0,10",
                    "Is the new one stronger?"}},
      .suits = is_competitive,
      .run = run_tournament};
}

}  // namespace kibitz::cli
