#include "cli/commands.hpp"
#include "cli/common/experiment.hpp"

namespace kibitz::cli {
namespace {

int run_study(const Arguments& arguments, const Catalog& catalog) {
  lab::Design design = design_from(arguments, catalog, lab::Kind::kStudy);
  if (const auto deals = arguments.text("--deals"))
    design.deals = lab::read_fixed_deals(catalog, *design.game, *deals);
  std::vector<std::string> partners = arguments.all("--partner");
  if (partners.empty() && arguments.has("--partners")) partners = lab::usual_partners(*design.game);
  for (lab::Group& group : design.groups) {
    group.cross_play |= arguments.has("--cross-play");
    if (!partners.empty()) group.partners = partners;
  }
  return conduct(std::move(design), arguments, catalog);
}

}  // namespace

Command study_command() {
  return {
      .name = "study",
      .summary = "Compare agents at a cooperative game, on the same deals",
      .description =
          "Games are saved as they finish. Run the same command again to go on after an "
          "interruption, or with more games or agents to play only what is missing. It ends with "
          "a table, CSV files and report.html. Flags override a file.",
      .operands = {{"GAME|FILE.toml", "A game or a study file (default: the default study)",
                    false}},
      .flags = with_experiment_flags(
          {agent_flag("An agent to compare (default: the game's usual ones)"),
           set_flag("Set an option of the game; a comma list sweeps it"),
           games_flag("Games for each agent in each setting"),
           {"--cross-play", "", "Also play each agent in a team with each other"},
           {"--partners", "",
            "Play each agent beside each of the game's usual partners, in every seat"},
           {"--partner", "SPEC", "The same, beside this partner", true},
           {"--deals", "FILE|DIR", "Start from the set-ups of these records, in turn"}}),
      .examples = {{"study GAME --agent random --agent best --games 20", "Compare two agents."},
                   {"study GAME --set players=2,3,4 --agent random", "Sweep an option."},
                   {"study big.toml --shard 1/8 --out big", "One of eight jobs on a cluster."}},
      .suits = is_cooperative,
      .run = run_study};
}

}  // namespace kibitz::cli
