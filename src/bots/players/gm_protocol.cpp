#include "bots/players/gm_protocol.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "process/limits.hpp"

namespace kibitz {
namespace {

constexpr std::string_view kMoveField = "{}";

// Cut at single spaces, so that a leading or doubled space shows as an empty word.
std::vector<std::string> protocol_words(std::string_view line) {
  return split(line.substr(0, line.find_last_not_of(" \t") + 1), ' ');
}

}  // namespace

RelayCommand read_relay_command(std::string_view line) {
  using Kind = RelayCommand::Kind;
  if (!line.starts_with('#')) return {Kind::kText};
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  const std::string argument(trim(line.substr(word.size())));
  if (word == "#name") return {Kind::kName, argument};
  if (word == "#getname") return {Kind::kGetName, argument};
  if (!argument.empty()) return {Kind::kUnknown};
  if (word == "#master") return {Kind::kMaster};
  if (word == "#players") return {Kind::kPlayers};
  return {word == "#quit" ? Kind::kQuit : Kind::kUnknown};
}

std::string name_problem(std::string_view name) {
  constexpr std::size_t kLongestName = 100;
  if (name.empty()) return "sent #name without a name";
  const auto refused = [&](std::string_view why) {
    return fmt::format("took the name {}, {}", in_quotes(name), why);
  };
  if (name.find_first_of(" \t") != std::string_view::npos) return refused("which has a space");
  if (name == "server" || name == "observer") return refused("which is reserved");
  if (name.size() > kLongestName)
    return refused(fmt::format("which is over {} bytes", kLongestName));
  return {};
}

void require_game_master_game(const Rules& rules) {
  const GameInfo& info = rules.type().info();
  if (info.game_master_move.empty() || rules.seats() != 2) {
    throw InputError(fmt::format(
        "the GameMaster protocol cannot carry {}: it suits two players who take turns, without "
        "luck or secrets; exec: suits every game",
        info.name));
  }
  if (rules.identity() != rules.type().rules()->identity()) {
    throw InputError(
        "the GameMaster protocol cannot tell a bot of options or a position; drop --set");
  }
}

std::string begin_line(const GameInfo& game, const std::array<std::string, 2>& names) {
  std::string word = game.name;
  std::ranges::transform(word, word.begin(), [](unsigned char c) { return std::toupper(c); });
  return fmt::format("BEGIN {} {} {}", word, names[0], names[1]);
}

std::string final_line(std::string_view winner, std::string_view loser) {
  return fmt::format("FINAL {} BEATS {}", winner, loser);
}

std::string move_line(const Rules& rules, Action action) {
  std::vector<std::string> words = protocol_words(rules.type().info().game_master_move);
  std::string text = rules.move_text(action);
  auto fields = std::ranges::count(words, kMoveField);
  for (std::string& word : words) {
    if (word != kMoveField) continue;
    word = --fields == 0 ? text : text.substr(0, 1);
    text.erase(0, 1);
  }
  return fmt::to_string(fmt::join(words, " "));
}

std::optional<BeginLine> read_begin_line(std::string_view line) {
  const std::vector<std::string> words = protocol_words(line);
  if (words.size() != 4 || words[0] != "BEGIN") return {};
  return BeginLine{words[1], {words[2], words[3]}};
}

std::optional<FinalLine> read_final_line(std::string_view line) {
  const std::vector<std::string> words = protocol_words(line);
  if (words.size() < 4 || words[0] != "FINAL" || normal_name(words[2]) != "beats") return {};
  return FinalLine{words[1], words[3]};
}

std::optional<MoveLine> read_move_line(const Rules& rules, std::string_view line) {
  const std::vector<std::string> form = protocol_words(rules.type().info().game_master_move);
  const std::vector<std::string> words = protocol_words(line);
  if (words.size() != form.size()) return {};
  std::string text;
  for (std::size_t i = 0; i < form.size(); ++i) {
    if (form[i] == kMoveField ? words[i].empty() : words[i] != form[i]) return {};
    if (form[i] == kMoveField) text += words[i];
  }
  const std::optional<Action> action = rules.parse_move(text);
  const bool exact = action && protocol_words(move_line(rules, *action)) == words;
  return MoveLine{exact ? action : std::nullopt};
}

std::optional<std::string> cause_noted_by_master(std::string_view line) {
  if (line.starts_with("Invalid move")) return cause::kIllegal;
  if (line.starts_with("Too long.")) return cause::kTimeout;
  return {};
}

}  // namespace kibitz
