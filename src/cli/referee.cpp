#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/common/limit_flags.hpp"
#include "gamemaster/relay.hpp"
#include "gamemaster/relay_flags.hpp"
#include "process/interrupt.hpp"
#include "process/lines.hpp"

namespace kibitz::cli {
namespace {

// It runs commands, and builds no bots.
constexpr Limits kRefereeLimits{.sandbox = false};

int run_referee(const Arguments& arguments, const Catalog& catalog) {
  const Command additions{
      .name = "referee", .summary = "", .flags = with_limit_flags({}, kRefereeLimits), .run = {}};
  std::vector<std::string> names;
  names.reserve(additions.flags.size());
  for (const Flag& flag : additions.flags) names.push_back(flag.name);
  const RelayFlags flags = read_relay_flags(arguments.operands(), names);
  if (flags.help) {
    fmt::print("{}", help_text(referee_command(), catalog));
    return 0;
  }
  const auto warn = [](std::string_view line) { fmt::print(stderr, "{}\n", line); };
  for (const std::string& warning : flags.warnings) warn("kibitz: " + warning);
  const Limits limits = read_limits(*parse_arguments(additions, flags.others));

  catch_interrupts();
  const RelayResult result = run_relay({flags.programs, limits, false, say_line, warn});
  if (result.fault || result.orderly) return 0;
  throw std::runtime_error(result.problem);
}

}  // namespace

Command referee_command() {
  return {
      .name = "referee",
      .summary = "Relay one game between a master and two players, as GameMaster does",
      .description =
          "It prints every line that they write. A player that crashes, hangs or floods loses, "
          "with the reason given. An argument @FILE stands for that file's lines, one argument "
          "each.",
      .flags = with_limit_flags({{"-1, --player1", "COMMAND", "The player that moves first"},
                                 {"-2, --player2", "COMMAND", "The other player"},
                                 {"-m, --master", "COMMAND", "The program that knows the rules"},
                                 {"-h, --help", "", "Print this help"}},
                                kRefereeLimits),
      .examples = {{"referee -1 './mine Ada' -2 'kibitz bot GAME' -m 'kibitz master GAME'",
                    "Your bot against a built-in one."},
                   {"referee @Random.vs.Random.txt", "The same from a response file."}},
      .suits = has_master,
      .raw = true,
      .run = run_referee};
}

}  // namespace kibitz::cli
