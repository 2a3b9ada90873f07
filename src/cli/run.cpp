#include "cli/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/parsing/completer.hpp"

namespace kibitz {
namespace {

const cli::Command& find_command(const std::vector<cli::Command>& commands, std::string_view word) {
  std::vector<std::string> names;
  names.reserve(commands.size());
  for (const cli::Command& command : commands) names.push_back(command.name);
  return commands[require_name("command", word, names)];
}

// Under the name of one of the original GameMaster's programs, the binary behaves as that one.
std::vector<std::string> command_words(const std::string& name, std::vector<std::string> words,
                                       const Catalog& catalog) {
  const bool has_flags = !words.empty() && words[0].starts_with("--");
  std::vector<std::string> front;
  if (name == "GameMaster") front = {"referee"};
  for (const auto& game : catalog.games()) {
    const GameInfo& info = game->info();
    const bool is_master = name == info.name + "_master";
    if (!cli::has_master(*game) || (!is_master && name != info.name + "_random")) continue;
    front = {is_master ? "master" : "bot", info.name};
    // The originals ignore their arguments, but for the bot's name.
    if (!has_flags)
      words = is_master || words.empty() ? std::vector<std::string>()
                                         : std::vector{"--name=" + words[0]};
  }
  words.insert(words.begin(), front.begin(), front.end());
  return words;
}

int dispatch(const std::string& program, std::vector<std::string> words, const Catalog& catalog) {
  const std::vector<cli::Command> commands = cli::all_commands(program);
  if (words.empty()) words = {"study"};
  if (words[0] == "__complete") {
    fmt::print("{}", cli::completions(commands, catalog, words.back()));
    return 0;
  }
  if (words[0] == "--version") {
    fmt::print("kibitz {}\n", KIBITZ_VERSION);
    return 0;
  }
  if (words[0] == "help" || words[0] == "--help" || words[0] == "-h") {
    if (words.size() == 1 || words[1] == "help" || words[1].starts_with('-')) {
      fmt::print("{}", cli::overview_text(commands));
      return 0;
    }
    words = {words[1], "--help"};
  }
  if (words[0].starts_with('-')) {
    const std::vector<std::string> flags = {"--help", "--version"};
    throw InputError(fmt::format("a command must come before {}, as in kibitz study{}",
                                 in_quotes(words[0]), did_you_mean(words[0], flags)));
  }
  const cli::Command& command = find_command(commands, words[0]);
  words.erase(words.begin());
  if (const auto arguments = cli::parse_arguments(command, std::move(words))) {
    return command.run(*arguments, catalog);
  }
  fmt::print("{}", cli::help_text(command, catalog));
  return 0;
}

}  // namespace

int run(int argc, char** argv, const Catalog& catalog) {
  try {
    const std::string program = argc > 0 ? std::filesystem::path(argv[0]).filename().string() : "";
    const std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
    const int status = dispatch(program, command_words(program, words, catalog), catalog);
    if (std::fflush(stdout) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write the output");
    }
    // An earlier flush that failed has dropped its text.
    if (std::ferror(stdout) != 0) throw std::runtime_error("cannot write the output");
    return status;
  } catch (const std::exception& error) {
    std::fflush(stdout);
    std::fprintf(stderr, "kibitz: %s\n", error.what());
    return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
  }
}

}  // namespace kibitz
