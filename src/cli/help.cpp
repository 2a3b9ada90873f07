#include <fmt/format.h>

#include "cli/columns.hpp"
#include "cli/command.hpp"

namespace kibitz::cli {

std::string help_text(const Command& command) {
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
  std::string text =
      fmt::format("{}{}\n\n{}\n\n{}", usage, command.flags.empty() ? "" : " [FLAGS]",
                  wrapped(command.summary + ". " + command.description), columns(rows));
  if (!command.examples.empty()) text += "\nExamples:\n";
  for (const Example& example : command.examples) {
    text += fmt::format("  kibitz {}\n      {}\n", example.arguments, wrapped(example.purpose, 6));
  }
  return text;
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
