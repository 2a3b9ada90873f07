#include <fmt/format.h>

#include <chrono>
#include <stdexcept>
#include <thread>

#include "base/text.hpp"
#include "bots/players/gm_protocol.hpp"
#include "gamemaster/served.hpp"
#include "process/lines.hpp"

namespace kibitz {
namespace {

std::string turn_time(double seconds) {
  const auto ms = static_cast<std::int64_t>(seconds * 1000);
  return fmt::format("{:2}h {:2}m {:2}s {:3}ms", ms / 3'600'000, ms / 60'000 % 60, ms / 1000 % 60,
                     ms % 1000);
}

class ServedMaster {
 public:
  ServedMaster(const Rules& rules, const Limits& limits) : rules_(&rules), limits_(limits) {}

  void run() {
    say_line("#name server");
    say_line("#master");
    if (!learn_names()) return;
    for (const Seat seat : Seats::below(2)) {
      // The relay calls a player "null" until it has named itself.
      const std::string problem =
          names_[seat] == "null" ? "did not send #name in time" : name_problem(names_[seat]);
      if (problem.empty()) continue;
      fmt::print(stderr, "Player {} forfeits: it {}\n", seat + 1, problem);
      names_[seat] = fmt::format("Player{}", seat + 1);
      return declare(1 - seat);
    }
    if (names_[0] == names_[1]) {
      say_line("#quit");
      throw std::runtime_error("Both players have duplicate names: " + printable(names_[0]));
    }
    say_line(begin_line(rules_->type().info(), names_));
    play();
  }

 private:
  // Nothing if the run has ended or the time is up.
  std::optional<std::string> listen(double& seconds_left) {
    std::optional<std::string> line = input_.next(seconds_left);
    if (line && read_relay_command(*line).kind == RelayCommand::Kind::kQuit) quit_ = true;
    if (!line && input_.ended()) quit_ = true;
    return quit_ ? std::nullopt : line;
  }

  // Passes over whatever else arrives meanwhile, such as a player's banner.
  std::optional<std::string> query(const std::string& question) {
    say_line(question);
    double seconds_left = std::numeric_limits<double>::infinity();
    while (const auto line = listen(seconds_left)) {
      if (line->starts_with(question + ' '))
        return std::string(trim(line->substr(question.size())));
    }
    return {};
  }

  bool learn_names() {
    using std::chrono::steady_clock;
    constexpr int kFullTable = 3;
    const auto deadline =
        steady_clock::now() + std::chrono::duration<double>(limits_.start_limit());
    for (int asked = 0; steady_clock::now() < deadline; ++asked) {
      if (asked > 2) std::this_thread::sleep_for(std::chrono::milliseconds(10));
      const auto count = query("#players");
      if (!count) return false;
      if (parse_number(*count) >= kFullTable) break;
    }
    for (int id = 0; id < kFullTable; ++id) {
      const auto name = query(fmt::format("#getname {}", id));
      if (!name) return false;
      if (id > 0) names_[id - 1] = *name;
    }
    return true;
  }

  void play() {
    const std::unique_ptr<Match> match = rules_->start(0);
    while (!match->over()) {
      const Seat seat = match->to_act().first();
      const std::optional<Action> action = await_move(*match, seat);
      if (quit_) return;
      if (!action) return declare(1 - seat);
      match->apply(*action);
      say_line(move_line(*rules_, *action));
    }
    const std::vector<double> payoffs = match->outcome().payoffs;
    declare(payoffs[0] == payoffs[1] ? std::nullopt
                                     : std::optional<int>(payoffs[0] > payoffs[1] ? 0 : 1));
  }

  // Nothing if the seat forfeits.
  std::optional<Action> await_move(const Match& match, Seat seat) {
    const std::string sender = fmt::format("{} ", seat + 1);
    const std::string who = fmt::format("{}:{}", seat + 1, names_[seat]);
    double seconds_left = limits_.move_seconds;
    while (const auto line = listen(seconds_left)) {
      // The relay echoes our own broadcasts, without a sender.
      if (!line->starts_with("1 ") && !line->starts_with("2 ")) continue;
      const std::optional<MoveLine> move =
          line->starts_with(sender) ? read_move_line(*rules_, line->substr(sender.size()))
                                    : std::nullopt;
      if (!move) {
        fmt::print(stderr, "Received unknown or out of turn message: {}\n", *line);
        continue;
      }
      fmt::print(stderr, "Turn by {} took {}\n", who,
                 turn_time(limits_.move_seconds - seconds_left));
      if (move->action && match.accepts(seat, *move->action)) return move->action;
      fmt::print(stderr, "Invalid move: {}\n", *line);
      return {};
    }
    if (!quit_) {
      fmt::print(stderr, "Too long. Exceeds time limit of {} seconds. {} forfeits.\n",
                 limits_.move_seconds, who);
    }
    return {};
  }

  void declare(std::optional<int> winner) {
    say_line(winner ? final_line(names_[*winner], names_[1 - *winner]) : "FINAL DRAW");
    say_line("#quit");
    // A relay may drop our last lines if we exit before it has passed them on.
    double seconds_left = 1;
    while (listen(seconds_left)) continue;
  }

  const Rules* rules_;
  Limits limits_;
  InputLines input_;
  std::array<std::string, 2> names_;
  bool quit_ = false;
};

}  // namespace

void serve_as_master(const Rules& rules, const Limits& limits) {
  require_game_master_game(rules);
  ServedMaster(rules, limits).run();
}

}  // namespace kibitz
