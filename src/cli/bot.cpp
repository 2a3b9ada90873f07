#include "bots/bot.hpp"

#include <cctype>
#include <random>

#include "cli/commands.hpp"
#include "gamemaster/served.hpp"

namespace kibitz::cli {
namespace {

int run_bot(const Arguments& arguments, const Catalog& catalog) {
  const auto rules = catalog.game(arguments.operands()[0]).rules();
  const std::string spec = arguments.text("--agent").value_or("random");
  const Entrant agent = resolve_agent(*rules, spec);
  std::string name = spec.substr(0, spec.find(':'));
  name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
  serve_as_bot(*rules, agent, arguments.text("--name").value_or(name),
               arguments.seed().value_or(std::random_device()()));
  return 0;
}

}  // namespace

Command bot_command() {
  return {
      .name = "bot",
      .summary = "Be a referee's player, with a built-in agent",
      .description = "It speaks the GameMaster protocol on stdin and stdout.",
      .operands = {{"GAME", "A game that the protocol can carry"}},
      .flags = {agent_flag("Who plays (default: random)", false),
                {"--name", "NAME", "One word (default: the agent's name, with a capital)"},
                seed_flag("Where its luck starts from (default: new each time)")},
      .examples = {{"referee -1 ./mine -2 'kibitz bot GAME --agent best' -m 'kibitz master GAME'",
                    "Your bot against the strongest agent."}},
      .suits = has_master,
      .run = run_bot};
}

}  // namespace kibitz::cli
