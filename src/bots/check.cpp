#include "bots/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "base/text.hpp"
#include "bots/players/bot_player.hpp"

namespace kibitz {
namespace {

// Notes what play_game would let pass: a fault after the last move, and the time for each move.
class WatchedPlayer final : public Player {
 public:
  explicit WatchedPlayer(Player& player) : player_(&player) {}

  void begin(const Perspective& game, std::uint64_t seed) override { player_->begin(game, seed); }
  void observe(const Perspective& game, const Step& step) override { player_->observe(game, step); }
  Action act(const Perspective& game, Seat seat) override {
    const auto start = std::chrono::steady_clock::now();
    const Action action = player_->act(game, seat);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    slowest = std::max(slowest, taken.count());
    ++moves;
    return action;
  }
  void end(const Perspective& game, const Outcome& outcome) override {
    try {
      player_->end(game, outcome);
    } catch (const Forfeit& forfeit) {
      last_fault = {game.seats(), forfeit.cause(), forfeit.what()};
    }
  }

  int moves = 0;
  double slowest = 0;
  std::optional<Fault> last_fault;

 private:
  Player* player_;
};

// Where one agent may control every seat, the first game tries that.
Seats checked_seats(const Rules& rules, int game) {
  if (!rules.type().info().shared_control)
    return Seats::of(static_cast<Seat>(game % rules.seats()));
  return game == 0 ? Seats::below(rules.seats())
                   : Seats::of(static_cast<Seat>((game - 1) % rules.seats()));
}

void add_log_warning(const std::string& log, std::vector<std::string>& warnings) {
  constexpr std::string_view kMark = "[referee] ";
  const std::size_t found = log.find(kMark);
  if (found == std::string::npos || !warnings.empty()) return;
  const std::string rest = log.substr(found + kMark.size());
  warnings.push_back(printable(rest.substr(0, rest.find('\n'))));
}

BotCheck play_checked_games(const Rules& rules, Player& bot, int games, std::uint64_t seed) {
  const Entrant random = make_entrant(rules, "random");
  BotCheck check;
  for (int game = 0; game < games; ++game) {
    const Seats seats = checked_seats(rules, game);
    WatchedPlayer watched(bot);
    std::vector<Controller> controllers = {{&watched, seats}};
    std::vector<std::unique_ptr<Player>> others;
    for (const Seat seat : Seats::below(rules.seats()) - seats) {
      controllers.push_back({others.emplace_back(random.make_player()).get(), Seats::of(seat)});
    }
    const GameSeeds seeds = game_seeds(seed, game);
    const std::unique_ptr<Match> match = rules.start(seeds.chance);
    const Result result = play_game(*match, controllers, seeds.agents);
    const std::string place =
        fmt::format("Game {}, in {}", game + 1,
                    seats.size() > 1 ? "all seats" : fmt::format("seat {}", seats.first()));
    check.fault = result.fault ? result.fault : watched.last_fault;
    const std::string log = bot.take_log();
    if (check.fault) {
      check.place = fmt::format("{}, after {} steps of play", place, match->steps().size());
      check.log = log;
      if (check.fault->cause == cause::kIllegal)
        check.advice = "The position was:\n" + match->view_text(seats);
      break;
    }
    add_log_warning(log, check.warnings);
    check.passed.push_back(fmt::format("{}: {} legal moves, the slowest in {:.3f} s", place,
                                       watched.moves, watched.slowest));
  }
  return check;
}

constexpr std::string_view kHowToFlush =
    "Flush stdout after every line: print(..., flush=True) in Python, fflush(stdout) in C, "
    "std::endl in C++, flush() in Java.";

std::string advice_for(const Fault& fault, const Bot& bot) {
  if (fault.cause == cause::kTimeout || fault.cause == cause::kStart) {
    if (fault.detail.find("did not") == std::string::npos) return {};
    return fmt::format(
        "{} If it just needs longer, raise --{}-time. If it has written its answer, end the line "
        "and flush it.",
        bot.protocol == Protocol::kExec ? "An exec: bot answers every line of input with one line."
        : bot.protocol == Protocol::kLines
            ? "A lines: bot says that it is ready, and then moves after each report of the game."
        : fault.cause == cause::kStart
            ? "A gm: bot speaks first, with #name NAME; one that waits for JSON is an exec: bot."
            : "A gm: bot is never told to move: it moves after BEGIN if it is named first, and "
              "after each move of its opponent. Its own moves are sent back to it too.",
        fault.cause == cause::kStart ? "start" : "move");
  }
  if (fault.cause == cause::kQuit)
    return "A bot keeps reading its input until that ends, or until #quit.";
  if (fault.cause == cause::kFlood) return "Look for a loop that writes without reading.";
  if (fault.cause == cause::kMemory) return "Use less, or raise --memory.";
  if (fault.cause == cause::kName) return "A name is one word, other than server and observer.";
  return {};
}

}  // namespace

BotCheck check_bot(const Rules& rules, const Bot& bot, const Limits& limits, int games,
                   std::uint64_t seed) {
  BotCheck check =
      play_checked_games(rules, *bot_entrant(rules, bot, limits).make_player(), games, seed);
  if (!check.fault || !check.advice.empty() || bot.protocol == Protocol::kPython) return check;
  check.advice = advice_for(*check.fault, bot);
  if (check.fault->detail.ends_with(kAsleep)) {
    const int tried = static_cast<int>(check.passed.size()) + 1;
    const auto on_terminal = make_bot_player(bot, limits, Child::Stdout::kTerminal);
    const BotCheck again = play_checked_games(rules, *on_terminal, tried, seed);
    if (!again.fault || again.fault->cause != check.fault->cause) {
      check.advice = fmt::format(
          "Its output was never flushed: it does answer when its stdout is a terminal. {}",
          kHowToFlush);
    }
  }
  return check;
}

}  // namespace kibitz
