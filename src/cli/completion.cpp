#include <fmt/format.h>

#include "base/text.hpp"
#include "bash_completion.hpp"
#include "cli/commands.hpp"
#include "cli/common/columns.hpp"
#include "fish_completion.hpp"
#include "process/program.hpp"
#include "zsh_completion.hpp"

namespace kibitz::cli {

Command completion_command(const std::string& program) {
  return {
      .name = "completion",
      .summary = "Print a script that lets the Tab key finish commands",
      .description =
          "It completes commands, flags, games, agents, options and their values, and asks "
          "this program for them each time. Packages install these scripts for you.",
      .operands = {{"bash|zsh|fish", "Your shell"}},
      .examples = {{"completion bash", "In ~/.bashrc: eval \"$(kibitz completion bash)\""},
                   {"completion fish | source", "In ~/.config/fish/config.fish."}},
      .run = [program](const Arguments& arguments, const Catalog& /*catalog*/) {
        const std::vector<std::string> shells = {"bash", "zsh", "fish"};
        const std::vector scripts = {bash_completion(), zsh_completion(), fish_completion()};
        const std::string script(scripts[require_name("shell", arguments.operands()[0], shells)]);
        const bool is_word = quote_word(program) == program;
        fmt::print("{}", replaced(script, "kibitz", is_word ? program : "kibitz"));
        return 0;
      }};
}

}  // namespace kibitz::cli
