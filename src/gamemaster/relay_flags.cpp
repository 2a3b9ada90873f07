#include "gamemaster/relay_flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace kibitz {
namespace {

constexpr std::array<std::string_view, 3> kShortRelayFlags = {"-m", "-1", "-2"};
constexpr std::array<std::string_view, 3> kLongRelayFlags = {"--master", "--player1", "--player2"};

// Each line of a response file is one argument.
std::vector<std::string> with_response_files(const std::vector<std::string>& words) {
  constexpr std::size_t kMostBytes = std::size_t{64} << 10;
  std::vector<std::string> all;
  for (const std::string& word : words) {
    if (!word.starts_with('@')) {
      all.push_back(word);
      continue;
    }
    const std::string text = read_text_file(word.substr(1));
    if (text.size() > kMostBytes) throw InputError(printable(word) + ": the file is over 64 KiB");
    for (std::string& line : split(text, '\n')) {
      if (!line.empty() && !line.starts_with('#')) all.push_back(std::move(line));
    }
  }
  return all;
}

std::string relay_command(std::string_view value) {
  value = trim(value);
  if (value.size() > 1 && value.front() == '"' && value.find('"', 1) == value.size() - 1) {
    return std::string(value.substr(1, value.size() - 2));
  }
  return std::string(value);
}

// The original knew no quotes, so a lone apostrophe is part of a word.
std::string with_lone_quotes_escaped(const std::string& command) {
  if (std::ranges::count(command, '\'') != 1 ||
      command.find_first_of("\"\\") != std::string::npos) {
    return command;
  }
  return std::string(command).insert(command.find('\''), "\\");
}

// An old response file points into the original's build folder. If nothing is there, the program
// of that name which is installed beside us stands in.
Program relay_program(const std::string& command, std::vector<std::string>& warnings) {
  std::string runnable = with_lone_quotes_escaped(command);
  const std::filesystem::path path = runnable.substr(0, runnable.find(' '));
  std::error_code error;
  if (path.has_parent_path() && !std::filesystem::exists(path, error)) {
    const auto own =
        std::filesystem::read_symlink("/proc/self/exe", error).replace_filename(path.filename());
    if (std::filesystem::is_symlink(own, error) &&
        std::filesystem::equivalent(own, "/proc/self/exe", error)) {
      warnings.push_back(fmt::format("there is no {}, so Kibitz's own {} is used",
                                     in_quotes(path.string()), path.filename().string()));
      runnable.replace(0, path.string().size(), quote_word(own.string()));
    }
  }
  Program program = find_program(runnable);
  program.text = command;
  return program;
}

struct RelayFlag {
  std::string name;
  std::optional<std::string> value;
};

RelayFlag split_relay_flag(const std::string& word) {
  if (!word.starts_with("--")) {
    const std::size_t value_at = word.size() > 2 && word[2] == '=' ? 3 : 2;
    return {word.substr(0, 2),
            word.size() > 2 ? std::optional(word.substr(value_at)) : std::nullopt};
  }
  const std::size_t end = word.find_first_of("= ");
  return {word.substr(0, end),
          end == std::string::npos ? std::nullopt : std::optional(word.substr(end + 1))};
}

}  // namespace

RelayFlags read_relay_flags(const std::vector<std::string>& words,
                            const std::vector<std::string>& others) {
  const std::vector<std::string> all = with_response_files(words);
  RelayFlags flags{.help = words.empty()};
  std::vector<std::string> known(kLongRelayFlags.begin(), kLongRelayFlags.end());
  known.insert(known.end(), others.begin(), others.end());
  std::array<std::optional<std::string>, 3> commands;
  for (auto word = all.begin(); word != all.end(); ++word) {
    if (*word == "-h" || *word == "--help") return {.help = true};
    if (word->size() < 2 || !word->starts_with('-')) {
      flags.warnings.push_back(
          fmt::format("ignoring {}, which belongs to no flag", in_quotes(*word)));
      continue;
    }
    RelayFlag flag = split_relay_flag(*word);
    for (std::size_t id = 0; id < commands.size(); ++id) {
      if (flag.name == kShortRelayFlags[id]) flag.name = kLongRelayFlags[id];
    }
    if (flag.name == "--moderator") flag.name = "--master";
    const std::size_t place = std::ranges::find(known, flag.name) - known.begin();
    if (place == known.size()) {
      throw InputError(fmt::format("unknown flag {}: the referee takes {}{}", in_quotes(flag.name),
                                   fmt::join(known, ", "), did_you_mean(flag.name, known)));
    }
    if (!flag.value && word + 1 == all.end()) throw InputError(flag.name + " needs a value");
    const std::string value = flag.value ? *flag.value : *++word;
    if (place >= commands.size()) {
      flags.others.insert(flags.others.end(), {flag.name, value});
    } else if (commands[place]) {
      flags.warnings.push_back(flag.name + " is given twice; the first counts");
    } else {
      commands[place] = relay_command(value);
    }
  }
  if (flags.help) return flags;
  for (std::size_t id = 0; id < commands.size(); ++id) {
    if (commands[id]) continue;
    throw InputError(
        fmt::format("{} or {} is missing; the referee needs -1, -2 and -m, each with a command",
                    kShortRelayFlags[id], kLongRelayFlags[id]));
  }
  for (std::size_t id = 0; id < commands.size(); ++id) {
    flags.programs[id] =
        at_place(known[id], [&] { return relay_program(*commands[id], flags.warnings); });
  }
  return flags;
}

}  // namespace kibitz
