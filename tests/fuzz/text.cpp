#include "base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/toml_text.hpp"
#include "cli/commands.hpp"
#include "cli/parsing/completer.hpp"
#include "fuzz/target.hpp"
#include "process/program.hpp"

// Encodings, the checks around JSON and TOML, and command lines.

namespace kibitz::fuzz {
namespace {

void run_text(std::string_view input) {
  const std::string shown = printable(input);
  require(printable(shown) == shown, "printable text stays as it is");
  const std::vector<std::string> names = {"sao_paulo", "Atlanta", std::string(input)};
  require(find_name(input, names).has_value(), "a name is found");
  require(did_you_mean(input, std::span(names).first(2)).size() < 100, "a hint is short");
  if (const auto number = parse_number(input)) {
    require(parse_number(fmt::format("{}", *number)) == number, "a number reads back");
  }
  const std::string text = decode_text(input);
  require(decode_text(text) == text, "decoded text stays as it is");
  require(Json(text).dump() == json_text(text), "decoded text is UTF-8");
}

void run_json(std::string_view input) {
  const Json json = parse_json(input);
  require(parse_json(json_text(json)) == json, "JSON reads back");
}

void run_command_line(std::string_view input) {
  static const std::vector<cli::Command> commands = cli::all_commands("kibitz");
  const std::string line = "kibitz " + std::string(input.substr(0, input.find('\0')));
  require(!cli::completions(commands, catalog(), line).empty(), "completion answers");
  const std::vector<std::string> words = split_command(line);
  std::string quoted;
  for (const std::string& word : words) quoted += quote_word(word) + ' ';
  require(split_command(quoted) == words, "quoted words read back");
  for (const cli::Command& command : commands) {
    if (words.size() < 2 || command.name != words[1]) continue;
    // The command is not run.
    if (const auto given = cli::parse_arguments(command, {words.begin() + 2, words.end()})) {
      std::ignore = std::tuple(given->settings(), given->games(), given->seed(), given->threads());
    }
  }
}

Inputs command_line_seeds() {
  Inputs seeds = {"play hanabi --set rules=rainbow --agent 'conventions:level=basic' --seed=3"};
  for (const cli::Command& command : cli::all_commands("kibitz")) {
    for (const cli::Example& example : command.examples) {
      seeds.push_back(example.arguments.substr(0, example.arguments.find(" | ")));
    }
  }
  return seeds;
}

}  // namespace

Targets text_targets() {
  using namespace std::string_literals;
  return {
      {"text",
       [] {
         return Inputs{"São Paulo\r\n", "\xef\xbb\xbf+1.5e3", "Bogotá\r",
                       "\xff\xfe{\0\x3d\xd8\x00\xde"s, "\xfe\xff\0{\0}"s};
       },
       run_text},
      {"json", [] { return Inputs{R"({"a":[1,-2.5e3,"é\n",null,true],"b":{"a":{}}})"}; }, run_json},
      {"toml",
       [] {
         return Inputs{
             "a.b = '''x''' # c\n[[t.\"u\"]]\nv = [1, 0x1f, 2.5e3, {w = \"\\u00e9\"}]\n"
             "d = 1979-05-27T07:32:00.5+01:00\ns = \"\"\"\\\n y\"\"\"\n"};
       },
       [](std::string_view input) { parse_toml(decode_text(input)); }},
      {"command_line", command_line_seeds, run_command_line},
  };
}

}  // namespace kibitz::fuzz
