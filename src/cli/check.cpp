#include "referee/check.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "cli/commands.hpp"
#include "cli/limit_flags.hpp"
#include "core/error.hpp"
#include "core/json.hpp"
#include "core/text.hpp"
#include "referee/bot_folder.hpp"
#include "referee/interrupt.hpp"
#include "replay/narration.hpp"

namespace kibitz::cli {
namespace {

class TemporaryWorkshop {
 public:
  TemporaryWorkshop() : path_((std::filesystem::temp_directory_path() / "kibitz-XXXXXX").string()) {
    if (mkdtemp(path_.data()) == nullptr)
      throw std::system_error(errno, std::generic_category(), path_);
  }
  TemporaryWorkshop(const TemporaryWorkshop&) = delete;
  TemporaryWorkshop& operator=(const TemporaryWorkshop&) = delete;
  ~TemporaryWorkshop() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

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

int run_check(const Arguments& arguments, const Catalog& catalog) {
  constexpr int kGames = 4;
  const auto rules = catalog.game(arguments.operands()[0]).rules(arguments.settings());
  const std::string& spec = arguments.operands()[1];
  const Limits limits = read_limits(arguments, {.move_seconds = 5, .start_seconds = 5});
  const auto games = static_cast<int>(arguments.games().value_or(kGames));
  catch_interrupts();
  const TemporaryWorkshop workshop;
  std::optional<Bot> bot = outside_bot(spec);
  if (std::error_code error; !bot && !std::filesystem::exists(spec, error)) {
    throw InputError(fmt::format(
        "{} is no outside bot; give exec:COMMAND, gm:COMMAND, py:FILE:CLASS, or a bot's file or "
        "folder",
        in_quotes(spec)));
  }
  if (!bot)
    bot = build_one_bot({spec, workshop.path(), !rules->type().info().game_master_move.empty()});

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
  std::vector<Flag> flags = with_limit_flags(
      {games_flag("Games to play (default 4)"), set_flag(), seed_flag(), json_flag()});
  for (Flag& flag : flags) {
    if (flag.name.ends_with("-time"))
      flag.help = flag.help.substr(0, flag.help.find('(')) + "(default 5)";
  }
  return {.name = "check",
          .summary = "Take an outside bot through its protocol, and say what is wrong",
          .description =
              "The bot plays each seat in turn beside random agents. The status is 1 if it fails.",
          .operands =
              {{"GAME", "The game that it plays"},
               {"SPEC",
                "exec:COMMAND, gm:COMMAND, or a file or folder as tournament --bots takes them"}},
          .flags = flags,
          .examples = {{"check GAME 'exec:python3 bot.py'", "A bot that speaks JSON Lines."},
                       {"check GAME bot.cpp", "Build it as a tournament would, then check it."}},
          .run = run_check};
}

}  // namespace kibitz::cli
