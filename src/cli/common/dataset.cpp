#include "cli/common/dataset.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "bots/players/python_helper.hpp"
#include "cli/common/experiment.hpp"
#include "cli/common/game_files.hpp"
#include "coach/game_file.hpp"
#include "lab/store/stored_games.hpp"

namespace kibitz::cli {
namespace {

// Hands games to python/kibitz/_dataset.py, which asks for each with a line of its own.
class DatasetWriter {
 public:
  DatasetWriter(const std::string& path, const std::optional<std::string>& values)
      : python_("kibitz._dataset", {}) {
    Json job = {{"path", path}};
    if (values) job["values"] = *values;
    python_.send(json_text(job));
  }

  void add(const Record& record, std::uint32_t number) {
    await_reply();
    python_.send(json_text(
        {{"record", write_record(record)}, {"game", number}, {"players", record.players}}));
  }

  // Returns the number of rows.
  std::uint64_t finish() {
    await_reply();
    python_.send("{}");
    return await_reply().at("rows").get<std::uint64_t>();
  }

 private:
  Json await_reply() {
    std::optional<std::string> line;
    while (!line) line = python_.next_line();
    Json reply = parse_json(*line);
    if (reply.contains("error")) throw InputError(reply["error"].get<std::string>());
    return reply;
  }

  PythonHelper python_;
};

}  // namespace

int export_dataset(const Arguments& arguments, const Catalog& catalog) {
  const std::filesystem::path source = arguments.operands()[0];
  const bool is_folder = std::filesystem::is_directory(source);
  const std::filesystem::path usual =
      is_folder ? source / "decisions.parquet"
                : std::filesystem::path(source).replace_extension("parquet");
  const std::string path = arguments.out().value_or(usual.string());
  DatasetWriter writer(path, arguments.text("--values"));
  if (is_folder) {
    lab::each_stored_game(catalog, lab::open_archive({&source, 1}), game_query(arguments),
                          [&](const lab::StoredGame& game) {
                            if (game.record) writer.add(*game.record, game.number);
                          });
  } else {
    writer.add(read_game_file(catalog, source, file_options(arguments)), 0);
  }
  const std::uint64_t rows = writer.finish();
  if (arguments.json()) {
    print_json({{"rows", rows}, {"file", path}});
  } else {
    fmt::print("Wrote {} to {}\n", counted(rows, "decision"), printable(path));
  }
  return 0;
}

}  // namespace kibitz::cli
