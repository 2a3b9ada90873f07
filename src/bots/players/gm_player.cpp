#include <fmt/format.h>

#include "base/text.hpp"
#include "bots/players/bot_player.hpp"
#include "bots/players/gm_protocol.hpp"

namespace kibitz {
namespace {

// Plays both relay and master to one program, which is started anew for each game. The program
// never learns its opponent's own name, so two with one name can meet.
class GmPlayer final : public BotPlayer {
 public:
  using BotPlayer::BotPlayer;

  void begin(const Perspective& game, std::uint64_t /*seed*/) override {
    seat_ = game.seats().first();
    names_ = {};
    announced_ = false;
    start();
    double seconds_left = limits().start_limit();
    ignored_.reset();
    while (names_[seat_].empty()) {
      const auto line = await_line(seconds_left);
      if (!line) {
        forfeit_for_silence(cause::kStart, fmt::format("did not send #name within {} s{}",
                                                       limits().start_limit(), last_ignored()));
      }
      hear_other(*line);
    }
  }

  void observe(const Perspective& game, const Step& step) override {
    const Seat mover = step.seats.first();
    // What it sent out of turn is dropped, not queued.
    if (mover != seat_ && !game.to_act().empty()) hear_waiting();
    announce(game);
    child().renew_output_limits();
    child().send(move_line(game.rules(), step.actions[mover]));
  }

  Action act(const Perspective& game, Seat /*seat*/) override {
    if (!announced_) hear_waiting();
    announce(game);
    ignored_.reset();
    double seconds_left = limits().move_seconds;
    while (const auto line = await_line(seconds_left)) {
      const std::optional<MoveLine> move = read_move_line(game.rules(), *line);
      if (!move) {
        hear_other(*line);
      } else if (move->action) {
        return *move->action;
      } else {
        throw Forfeit(cause::kIllegal, fmt::format("it sent {}", in_quotes(*line)));
      }
    }
    std::string detail =
        fmt::format("did not move within {} s{}", limits().move_seconds, last_ignored());
    if (ignored_) {
      detail +=
          ", but a move looks like " + in_quotes(move_line(game.rules(), game.legal(seat_)[0]));
    }
    forfeit_for_silence(cause::kTimeout, detail);
  }

  void end(const Perspective& /*game*/, const Outcome& outcome) override {
    if (running() && announced_) {
      const std::vector<double>& payoffs = outcome.payoffs;
      const int winner = payoffs[0] > payoffs[1] ? 0 : 1;
      child().send(payoffs[0] == payoffs[1] ? "FINAL DRAW"
                                            : final_line(names_[winner], names_[1 - winner]));
      child().send("#quit");
      Child::settle(std::array{&child()});
    }
    stop();
  }

 private:
  // Held back until play starts, so that it cannot think while its opponent starts up.
  void announce(const Perspective& game) {
    if (std::exchange(announced_, true)) return;
    child().send(begin_line(game.rules().type().info(), names_));
  }

  void hear_waiting() {
    while (const auto line = waiting_line()) hear_other(*line);
  }

  void hear_other(const std::string& line) {
    using Kind = RelayCommand::Kind;
    const RelayCommand command = read_relay_command(line);
    switch (command.kind) {
      case Kind::kName: take_name(command.argument); break;
      case Kind::kPlayers: child().send(names_[seat_].empty() ? "#players 2" : "#players 3"); break;
      case Kind::kGetName:
        child().send(fmt::format("#getname {} {}", command.argument, name_of(command.argument)));
        break;
      case Kind::kMaster: forfeit(cause::kProtocol, "sent #master, which only the master may");
      case Kind::kQuit: forfeit(cause::kQuit, "sent #quit");
      case Kind::kUnknown: break;
      case Kind::kText:
        ignored_ = line;
        note("ignored, as out of turn or not a move: " + in_quotes(line));
    }
  }

  void take_name(const std::string& name) {
    if (announced_) return;
    if (const std::string problem = name_problem(name); !problem.empty()) {
      forfeit(cause::kName, problem);
    }
    names_[seat_] = name;
    names_[1 - seat_] = name == "Opponent" ? "Rival" : "Opponent";
  }

  [[nodiscard]] std::string name_of(const std::string& id) const {
    if (id == "0") return "server";
    const std::string name = id == "1" ? names_[0] : id == "2" ? names_[1] : "";
    return name.empty() ? "null" : name;
  }

  [[nodiscard]] std::string last_ignored() const {
    return ignored_ ? "; its last line was " + in_quotes(*ignored_) : "";
  }

  Seat seat_ = 0;
  std::array<std::string, 2> names_;
  bool announced_ = false;
  std::optional<std::string> ignored_;
};

}  // namespace

std::unique_ptr<Player> make_gm_player(const Launch& launch) {
  return std::make_unique<GmPlayer>(launch);
}

}  // namespace kibitz
