#include "bots/check.hpp"

#include <fmt/format.h>

#include <system_error>

#include "audit/audit.hpp"
#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "bots/submissions/bot_folder.hpp"
#include "cli/commands.hpp"
#include "cli/common/limit_flags.hpp"
#include "coach/narration.hpp"
#include "process/interrupt.hpp"

namespace kibitz::cli {
namespace {

constexpr Limits kCheckLimits{.move_seconds = 5, .start_seconds = 5};

void print_bot_check(const BotCheck& check) {
  constexpr std::size_t kLogShown = 3000;
  for (const std::string& line : check.passed) fmt::print("ok       {}\n", line);
  for (const std::string& line : check.warnings) fmt::print("warning  {}\n", line);
  if (!check.fault) return fmt::print("The bot keeps to the protocol.\n");
  fmt::print("FAILED   {}: {}\n         {}\n", check.place, check.fault->cause,
             printable(check.fault->detail));
  if (!check.advice.empty()) fmt::print("\n{}", printable_lines(check.advice));
  // A compiler's first words matter most, and a program's last.
  const std::size_t excess = check.log.size() - std::min(check.log.size(), kLogShown);
  const std::size_t start = check.fault->cause == cause::kBuild ? 0 : excess;
  if (!check.log.empty())
    fmt::print("\nIts log:\n{}", printable_lines(check.log.substr(start, kLogShown)));
}

int check_game(const Arguments& arguments, const Catalog& catalog, const Rules& rules) {
  constexpr int kGames = 20;
  const std::int64_t games = arguments.games().value_or(kGames);
  std::int64_t passed = 0;
  std::optional<std::string> problem;
  try {
    for (; passed < games; ++passed) {
      audit_random_game(catalog, rules, derive_seed(arguments.seed().value_or(1), passed));
    }
  } catch (const BrokenGame& broken) {
    problem = broken.what();
  }
  if (arguments.json()) {
    print_json(
        {{"ok", !problem}, {"games", passed}, {"detail", problem ? Json(*problem) : Json()}});
  } else if (problem) {
    fmt::print("FAILED   Game {}, {}", passed + 1, printable_lines(*problem));
  } else {
    fmt::print(
        "The code of {} kept its promises in every game of random play. To check a bot, "
        "name it after the game.\n",
        rules.type().info().name);
  }
  return problem ? 1 : 0;
}

int run_check(const Arguments& arguments, const Catalog& catalog) {
  constexpr int kGames = 4;
  const auto rules = catalog.game(arguments.operands()[0]).rules(arguments.settings());
  if (arguments.operands().size() == 1) return check_game(arguments, catalog, *rules);
  const std::string& spec = arguments.operands()[1];
  const Limits limits = read_limits(arguments, kCheckLimits);
  const auto games = static_cast<int>(arguments.games().value_or(kGames));
  catch_interrupts();
  std::optional<Bot> bot = outside_bot(spec);
  if (std::error_code error; !bot && !std::filesystem::exists(spec, error)) {
    throw InputError(fmt::format(
        "{} is no outside bot; give exec:COMMAND, gm:COMMAND, py:FILE:CLASS, or a bot's file, "
        "archive or folder",
        in_quotes(spec)));
  }
  bot = bot ? built_bot(rules->type(), *bot, limits)
            : build_temporary_bot(rules->type(), spec, limits.sandbox);

  const BotCheck check = check_bot(*rules, *bot, limits, games, arguments.seed().value_or(1));
  if (arguments.json()) {
    print_json({{"ok", !check.fault},
                {"games", check.passed.size()},
                {"warnings", check.warnings},
                {"cause", check.fault ? Json(check.fault->cause) : Json()},
                {"detail", check.fault ? Json(check.fault->detail) : Json()},
                {"advice", check.advice},
                {"log", check.log}});
  } else {
    print_bot_check(check);
  }
  return check.fault ? 1 : 0;
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .summary = "Take an outside bot through its protocol, and say what is wrong",
      .description =
          "The bot plays each seat in turn beside random agents. With no bot, it checks the code "
          "of the game, for those who add one. The status is 1 if either fails.",
      .operands = {{"GAME", "The game to play"},
                   {"BOT",
                    "exec:COMMAND, gm:COMMAND, lines:COMMAND, py:FILE:CLASS, or a file, archive or "
                    "folder as --bots takes them",
                    false}},
      .flags = with_limit_flags({games_flag("Games to play (default 4, or 20 with no bot)"),
                                 set_flag(), seed_flag(), json_flag()},
                                kCheckLimits),
      .examples = {{"check GAME 'exec:python3 bot.py'", "A bot that speaks JSON Lines."},
                   {"check GAME bot.cpp", "Build it as a tournament would, then check it."},
                   {"check GAME", "The game itself."}},
      .run = run_check};
}

}  // namespace kibitz::cli
