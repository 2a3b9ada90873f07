#include "coach/game_file.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/syntax_hints.hpp"
#include "base/text.hpp"
#include "gamemaster/transcript.hpp"

namespace kibitz {
namespace {

constexpr std::string_view kRecordMark = "\"kibitz-record\"";

void refuse_unused_options(const ReadOptions& options, const GameReader* reader) {
  if (options.game && (reader == nullptr || !reader->picks_game)) {
    throw InputError("--game goes with a folder of results or a file of several games");
  }
  if (!options.settings.empty() && (reader == nullptr || !reader->takes_settings)) {
    throw InputError("--set does not go with this file; a record has its own options");
  }
}

[[noreturn]] void refuse_unknown_file(const Catalog& catalog, std::string_view text) {
  const std::string_view start = trim(text);
  if (const std::string hint = slip_hint(start); !hint.empty()) {
    throw InputError("line 1: this starts no game file" + hint);
  }
  if (start.find(kRecordMark) != std::string_view::npos) {
    throw InputError(start.starts_with("//") || start.starts_with('#')
                         ? "line 1: a record has no comments; remove them"
                         : "line 1: a record has each of its objects on one line, with no list "
                           "around them, and starts with its header; `jq -c` writes them so");
  }
  // JSON that is broken or over a limit may well be meant as a game, so that is the cause to name.
  if (start.starts_with('{') || start.starts_with('[')) parse_json(text);
  std::string accepted =
      R"(a record, whose first line has "format":"kibitz-record"; a GameMaster transcript)";
  for (const auto& game : catalog.games()) {
    for (const ForeignFormat& format : game->formats()) accepted += "; " + format.name;
  }
  throw InputError(fmt::format("{}; Kibitz reads {}",
                               start.empty() ? "the file is empty" : "line 1: this is no game file",
                               accepted));
}

GameFile open_game_text(const Catalog& catalog, std::string_view text, const ReadOptions& options) {
  const std::string_view start = trim(text);
  const bool is_record = start.substr(0, start.find('\n')).find(kRecordMark) != std::string::npos;
  if (is_record || is_transcript(text)) {
    refuse_unused_options(options, nullptr);
    return {.record = is_record ? read_record(catalog, text) : read_transcript(catalog, text)};
  }
  for (const auto& game : catalog.games()) {
    for (const ForeignFormat& format : game->formats()) {
      if (!format.recognises(text)) continue;
      const auto* const reader = game->extension<GameReader>();
      refuse_unused_options(options, reader);
      if (reader != nullptr) return reader->read(*game, text, options);
      return {.record = format.read(*game, text)};
    }
  }
  refuse_unknown_file(catalog, text);
}

Record whole_record(GameFile file) {
  if (file.gaps.empty()) return std::move(file.record);
  throw InputError(file.gaps.front().text +
                   "; only replay and advise take a game with unseen cards");
}

}  // namespace

GameFile open_game_file(const Catalog& catalog, const std::filesystem::path& path,
                        ReadOptions options) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    throw InputError(fmt::format(
        "{}: this is a folder; `kibitz export DIR --agent SPEC --game I` writes a stored game to a "
        "file",
        printable(path.string())));
  }
  if (path.string().find("://") != std::string::npos && !std::filesystem::exists(path, ignored)) {
    return at_place("the link", [&] { return open_game_text(catalog, path.string(), options); });
  }
  const std::string text = read_text_file(path);
  options.folder = path.parent_path();
  return at_place(printable(path.string()), [&] { return open_game_text(catalog, text, options); });
}

Record read_game_text(const Catalog& catalog, std::string_view text) {
  return whole_record(open_game_text(catalog, text, {}));
}

Record read_game_file(const Catalog& catalog, const std::filesystem::path& path,
                      const ReadOptions& options) {
  GameFile file = open_game_file(catalog, path, options);
  return at_place(printable(path.string()), [&] { return whole_record(std::move(file)); });
}

Seats witnesses(const GameFile& file) {
  Seats seats = Seats::below(file.record.rules->seats());
  for (const Gap& gap : file.gaps) {
    if (gap.kind == Gap::Kind::kUnseen) seats -= gap.seats;
  }
  return seats;
}

}  // namespace kibitz
