#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "cli/common/columns.hpp"
#include "cli/parsing/command.hpp"

namespace kibitz::cli {
namespace {

// Nothing if the catalog has no game for it.
std::optional<std::string> example_arguments(const Command& command, const Example& example,
                                             const Catalog& catalog) {
  const auto names = [&](const char* word) {
    return example.arguments.find(word) != std::string::npos;
  };
  if (!names("GAME")) return example.arguments;
  for (const auto& game : catalog.games()) {
    if (!command.suits(*game) || !example.suits(*game)) continue;
    std::string text = replaced(example.arguments, "GAME", game->info().name);
    if (!names("AGENT")) return text;
    for (const AgentType& agent : game->agents()) {
      if (std::ranges::any_of(agent.info.parameters, &OptionSpec::tunable)) {
        return replaced(text, "AGENT", agent.info.name);
      }
    }
  }
  return {};
}

}  // namespace

std::string help_text(const Command& command, const Catalog& catalog) {
  std::string usage = "usage: kibitz " + command.name;
  std::vector<std::vector<std::string>> rows;
  for (const Operand& operand : command.operands) {
    const std::string name = operand.name + (operand.repeatable ? "..." : "");
    usage += operand.required ? ' ' + name : " [" + name + ']';
    rows.push_back({name, operand.help});
  }
  for (const Flag& flag : command.flags) {
    rows.push_back(
        {flag.name + ' ' + flag.value, flag.help + (flag.repeatable ? "; may be repeated" : "")});
  }
  const std::string text =
      fmt::format("{}{}\n\n{}\n\n{}", usage, command.flags.empty() ? "" : " [FLAGS]",
                  wrapped(command.summary + ". " + command.description), columns(rows));
  std::string examples;
  for (const Example& example : command.examples) {
    if (const auto arguments = example_arguments(command, example, catalog)) {
      examples += fmt::format("  kibitz {}\n      {}\n", *arguments, wrapped(example.purpose, 6));
    }
  }
  return examples.empty() ? text : text + "\nExamples:\n" + examples;
}

std::string overview_text(const std::vector<Command>& commands) {
  std::vector<std::vector<std::string>> rows;
  rows.reserve(commands.size());
  for (const Command& command : commands) rows.push_back({command.name, command.summary});
  return fmt::format(
      "usage: kibitz COMMAND [ARGUMENTS]\n\n"
      "Kibitz finds out which agents play a board game best.\n\n{}\n"
      "With no command it runs the default study. `kibitz COMMAND --help` explains a command,\n"
      "and `kibitz --version` gives the version.\n",
      columns(rows));
}

}  // namespace kibitz::cli
