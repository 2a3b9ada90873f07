#include "lab/store/export.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/owned_files.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "cli/commands.hpp"
#include "cli/common/dataset.hpp"
#include "cli/common/experiment.hpp"
#include "cli/common/game_files.hpp"
#include "cli/common/people.hpp"
#include "coach/game_file.hpp"

namespace kibitz::cli {
namespace {

void export_file(const Arguments& arguments, const Catalog& catalog, const std::string& format) {
  if (arguments.json())
    throw InputError("--json goes with a folder; --format says how a file is written");
  const std::string& path = arguments.operands()[0];
  const Record record = read_game_file(catalog, path, file_options(arguments));
  const std::string text = lab::export_format(record.rules->type(), format).write(record);
  const std::optional<std::string> out = arguments.out();
  if (!out) return fmt::print("{}", text);
  write_new_file(*out, text);
}

int run_export(const Arguments& arguments, const Catalog& catalog) {
  const std::filesystem::path source = arguments.operands()[0];
  const std::string format = arguments.text("--format").value_or("record");
  if (normal_name(format) == "parquet" && !holds_people(source))
    return export_dataset(arguments, catalog);
  if (arguments.text("--values")) throw InputError("--values goes with --format parquet");
  if (!std::filesystem::is_directory(source)) {
    export_file(arguments, catalog, format);
    return 0;
  }
  if (holds_people(source)) return export_people(arguments, catalog);
  const lab::ExportJob job{game_query(arguments), format,
                           arguments.out().value_or((source / "export").string())};
  const auto [games, last_file] = lab::export_games(catalog, lab::open_archive({&source, 1}), job);
  if (games == 0) throw InputError(printable(source.string()) + ": no such game is stored");
  if (arguments.json()) {
    print_json({{"games", games}, {"folder", job.folder.string()}});
  } else {
    fmt::print("Wrote {} to {}\n", counted(games, "game"),
               printable((games == 1 ? last_file : job.folder).string()));
  }
  return 0;
}

}  // namespace

Command export_command() {
  return {.name = "export",
          .summary = "Write games out as records or in another program's format",
          .description =
              "From a folder of results, each agent gets a subfolder with its games, an index of "
              "them and its own logs, ready to hand to its author. A single file goes to stdout. "
              "From the data of a study with people, it writes CSV tables and every game.",
          .operands = {{"FILE|DIR", "One game, or a folder of results"}},
          .flags = {{"--format", "FORMAT",
                     "record (default), parquet for a data set of decisions, or a format that the "
                     "game knows"},
                    {"--values", "SPEC", "For parquet, the agent whose advice gives the values"},
                    agent_flag("Only this agent's games"),
                    set_flag("Only the games with this setting"),
                    {"--game", "I", "Only game number I, counted from 0"},
                    out_flag("Where to write (default: DIR/export, or stdout for a file)"),
                    json_flag()},
          .examples = {{"export contest --out returns", "Each author's games and logs."},
                       {"export big --agent best --game 7", "One game of a study."}},
          .run = run_export};
}

}  // namespace kibitz::cli
