#include "games/towers/text/arena_log.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <sstream>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "games/towers/towers.hpp"

namespace kibitz::towers {
namespace {

namespace fs = std::filesystem;

// One below the most that the option `turns` allows.
constexpr std::size_t kMostLogTurns = 99'999;
constexpr std::size_t kLongestLogLine = 4096;

struct LogTurn {
  std::size_t line;
  // In Kibitz's notation.
  std::array<std::string, 2> moves;
};

struct ArenaLog {
  std::map<std::string, std::string> header;
  std::vector<LogTurn> turns;
};

std::string_view take_log_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return trim(line);
}

bool is_log_comment(std::string_view line) { return line.empty() || line.starts_with('#'); }

// Nothing unless the line is one of the header's.
std::optional<std::string> log_header_key(std::string_view line) {
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos) return {};
  std::string key = lower_case(trim(line.substr(0, colon)));
  if (key != "map" && key != "player1" && key != "player2") return {};
  return key;
}

// The simulator logs what a bot printed, and ignores any words after those that it needs.
std::optional<std::string> log_move(std::string_view text) {
  std::istringstream words(lower_case(text));
  std::string letter;
  std::string first;
  std::string second;
  words >> letter >> first >> second;
  if (letter == "w") return "wait";
  if (letter == "s") return "spawn " + first;
  if (letter == "t") return fmt::format("turret {} {}", first, second);
  if (letter == "f") return fmt::format("farm {} {}", first, second);
  return {};
}

std::optional<std::array<std::string, 2>> log_moves(std::string_view line) {
  const std::size_t bar = line.find('|');
  if (bar == std::string_view::npos || bar != line.rfind('|')) return {};
  const std::optional<std::string> left = log_move(line.substr(0, bar));
  const std::optional<std::string> right = log_move(line.substr(bar + 1));
  if (!left || !right) return {};
  return {{*left, *right}};
}

void read_log_line(ArenaLog& log, std::string_view line, std::size_t number) {
  if (line.size() > kLongestLogLine) {
    throw InputError(fmt::format("the line is over the limit of {} bytes", kLongestLogLine));
  }
  if (const std::optional<std::string> key = log_header_key(line)) {
    if (!log.turns.empty() || log.header.contains(*key)) {
      throw InputError(fmt::format("{} comes once, before the moves; a log holds one game", *key));
    }
    log.header[*key] = trim(line.substr(line.find(':') + 1));
  } else if (const auto moves = log_moves(line)) {
    if (log.turns.size() == kMostLogTurns) {
      throw InputError(
          fmt::format("the log is over the limit of {} turns", grouped(kMostLogTurns)));
    }
    log.turns.push_back({number, *moves});
  } else {
    throw InputError(
        fmt::format("{} is no turn; write LEFT | RIGHT, each of them W, S NAME, T X Y or F X Y",
                    in_quotes(line)));
  }
}

ArenaLog parse_log(std::string_view text) {
  ArenaLog log;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_log_line(text);
    if (is_log_comment(line)) continue;
    at_place(fmt::format("line {}", number), [&] { read_log_line(log, line, number); });
  }
  return log;
}

// Bot Arena keeps maps/NAME and logs/RUN/NAME side by side. A log may come from anyone, so only the
// last part of the path in it counts.
std::string find_log_map(const std::string& given, const ReadOptions& options) {
  const std::string name = given.substr(given.find_last_of("/\\") + 1);
  if (name.empty()) throw InputError("the log names no map; give one with --set map=FILE");
  if (!options.folder) {
    throw InputError(fmt::format(
        "the log needs its map, {}; `kibitz export LOG` writes a record that holds both",
        in_quotes(name)));
  }
  std::vector<std::string> tried;
  for (const char* place : {"", "maps", "../maps", "../../maps"}) {
    const fs::path path = *options.folder / place / name;
    if (std::error_code ignored; fs::is_regular_file(path, ignored)) return path.string();
    tried.push_back(printable(path.string()));
  }
  throw InputError(fmt::format("the log's map is at none of {}; give it with --set map=FILE",
                               fmt::join(tried, ", ")));
}

Settings log_settings(ArenaLog& log, const ReadOptions& options) {
  constexpr std::size_t kUsualTurns = 500;
  Settings settings = options.settings;
  const auto unset = [&](std::string_view key) {
    return std::ranges::none_of(
        settings, [&](const Setting& setting) { return normal_name(setting.key) == key; });
  };
  if (unset("rules")) settings.push_back({"rules", "arena"});
  if (unset("map")) settings.push_back({"map", find_log_map(log.header["map"], options)});
  // Bot Arena has no turn limit, so a log that stops short of a win is unfinished and not drawn.
  if (unset("turns") && log.turns.size() >= kUsualTurns) {
    settings.push_back({"turns", std::to_string(log.turns.size() + 1)});
  }
  return settings;
}

GameFile read_arena_log(const GameType& type, std::string_view text, const ReadOptions& options) {
  ArenaLog log = parse_log(text);
  const auto player = [&](const std::string& key) {
    return log.header[key].empty() ? "unknown" : log.header[key];
  };
  Record record{type.rules(log_settings(log, options)), {player("player1"), player("player2")}, {}};
  const std::unique_ptr<Match> match = record.rules->start(0);
  for (const LogTurn& turn : log.turns) {
    at_place(fmt::format("line {}", turn.line), [&] {
      if (match->over()) {
        throw InputError(
            "the game is already over, so it was played on another map or with other numbers; "
            "give them with --set, as in --set gold=10000");
      }
      Joint joint{};
      for (const Seat side : kSides) {
        joint[side] = record.rules->parse_move(turn.moves[side]).value_or(kNonsense);
        if (joint[side] != kNonsense) continue;
        throw InputError(fmt::format(
            "{}'s move is not understood; S takes swordsman or archer, and T and F two numbers",
            kSideNames[side]));
      }
      match->apply(joint);
    });
  }
  record.history = match->history();
  return {.record = std::move(record)};
}

bool looks_like_arena_log(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = take_log_line(text).substr(0, kLongestLogLine);
    if (!is_log_comment(line)) return log_header_key(line) || log_moves(line);
  }
  return false;
}

}  // namespace

ForeignFormat arena_log_format() {
  return {.name = "Bot Arena's logs",
          .recognises = looks_like_arena_log,
          .read = [](const GameType& type, std::string_view text) {
            return read_arena_log(type, text, {}).record;
          }};
}

GameReader arena_log_reader() { return {.read = read_arena_log, .takes_settings = true}; }

}  // namespace kibitz::towers
