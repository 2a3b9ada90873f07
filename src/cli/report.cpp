#include <algorithm>

#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/common/experiment.hpp"
#include "cli/common/people.hpp"

namespace kibitz::cli {
namespace {

int run_report(const Arguments& arguments, const Catalog& catalog) {
  namespace fs = std::filesystem;
  const std::vector<fs::path> places(arguments.operands().begin(), arguments.operands().end());
  if (std::ranges::any_of(places, holds_people)) return report_people(arguments, catalog);
  const lab::GameQuery query = game_query(arguments);
  if (!query.game && !(query.agents.empty() && query.settings.empty())) {
    throw InputError("--agent and --set choose among the games to replay; give --game I too");
  }
  const lab::Archive archive = lab::open_archive(places);
  lab::Results results = lab::load_results(archive);
  results.header.shard = {};
  fs::path first = fs::is_directory(places[0]) ? places[0] : places[0].parent_path();
  if (first.empty()) first = ".";
  present(catalog, results, arguments.out() ? fs::path(*arguments.out()) : first, arguments, [&] {
    return query.game ? lab::requested_replays(catalog, archive, query)
                      : lab::telling_replays(catalog, archive, results);
  });
  return 0;
}

}  // namespace

Command report_command() {
  return {
      .name = "report",
      .summary = "Merge results and write their report again",
      .description =
          "It needs only the stored results, not the agents that played. It names missing "
          "games and games stored twice, and refuses to mix results that do not belong "
          "together.",
      .operands = {{"DIR", "A folder of results, or the data of a study with people", true, true}},
      .flags = {out_flag("Where to write the report (default: the first DIR)"),
                {"--game", "I", "Replay this game in the report, counted from 0"},
                agent_flag("With --game, whose: a team by seat, or the two sides"),
                set_flag("With --game, in which setting"),
                json_flag()},
      .examples = {{"report big", "All the shards in one folder."},
                   {"report part1 part2 --out whole", "Results from two machines."}},
      .run = run_report};
}

}  // namespace kibitz::cli
