#include "coach/game_file.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/syntax_hints.hpp"
#include "base/text.hpp"
#include "gamemaster/transcript.hpp"

namespace kibitz {

Record read_game_text(const Catalog& catalog, std::string_view text) {
  const std::string_view start = trim(text);
  const std::string_view first_line = start.substr(0, start.find('\n'));
  if (first_line.find("\"kibitz-record\"") != std::string_view::npos)
    return read_record(catalog, text);
  if (is_transcript(text)) return read_transcript(catalog, text);
  if (const std::string hint = slip_hint(start); !hint.empty()) {
    throw InputError("line 1: this starts no game file" + hint);
  }
  if (start.starts_with("//") || start.starts_with('#')) {
    throw InputError("line 1: a game file has no comments; remove them");
  }
  if (start.find("\"kibitz-record\"") != std::string_view::npos) {
    throw InputError(
        "line 1: a record has each of its objects on one line, with no list around them, and "
        "starts with its header; `jq -c` writes them so");
  }
  std::string accepted =
      R"(a record, whose first line has "format":"kibitz-record"; a GameMaster transcript)";
  for (const auto& game : catalog.games()) {
    for (const ForeignFormat& format : game->formats()) {
      if (format.recognises(text)) return format.read(*game, text);
      accepted += "; " + format.name;
    }
  }
  throw InputError(fmt::format("{}; Kibitz reads {}",
                               start.empty() ? "the file is empty" : "line 1: this is no game file",
                               accepted));
}

Record read_game_file(const Catalog& catalog, const std::filesystem::path& path) {
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
    throw InputError(fmt::format(
        "{}: this is a folder; `kibitz export DIR --agent SPEC --game I` writes a stored game to a "
        "file",
        printable(path.string())));
  }
  const std::string text = read_text_file(path);
  return at_place(printable(path.string()), [&] { return read_game_text(catalog, text); });
}

}  // namespace kibitz
