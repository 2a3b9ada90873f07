#include "gamemaster/relay.hpp"

#include <fmt/format.h>

#include <charconv>
#include <memory>
#include <vector>

#include "base/text.hpp"
#include "bots/players/gm_protocol.hpp"
#include "gamemaster/relay_names.hpp"
#include "gamemaster/relay_ruling.hpp"
#include "gamemaster/relay_transcript.hpp"
#include "gamemaster/turn_watch.hpp"
#include "process/child.hpp"

namespace kibitz {
namespace {

// A repeated #players waits this long for a new name, so that the asker does not spin.
constexpr double kRepeatedQuerySeconds = 0.2;
// How long the master has to rule on a game that a player has left, or to end one that it has
// ruled on.
constexpr double kRulingSeconds = 2;
constexpr double kAfterEchoSeconds = 0.3;
// A master that is silent this long before its first broadcast must be waiting for the players.
constexpr double kHandshakeSeconds = 2;
constexpr int kMostBroadcasts = 200'000;

struct RelayProcess {
  std::unique_ptr<Child> child;
  bool master = false;
  bool gone = false;
  // The last answer to its #players, and when a repeat of that question must be answered.
  int players_told = -1;
  std::optional<double> players_due;
};

// Passes lines on and watches the clocks. Process 0 is the master. Time is the sum of the waits
// that Child::exchange charges.
class Relay {
 public:
  explicit Relay(const RelayPlan& plan) : plan_(&plan), transcript_(plan) {
    for (const int id : kAll) {
      at(id).child = std::make_unique<Child>(plan.programs[id], plan.limits.memory_mb);
      children_[id] = at(id).child.get();
    }
    at(0).master = true;
  }

  RelayResult run() {
    while (!over_) {
      now_ += Child::exchange(children_, kRepeatedQuerySeconds);
      for (const int id : kAll) {
        show_stderr(id);
        serve(id);
      }
      if (!over_) watch_clocks();
    }
    if (!ruling_.declared()) announce(ruling_.result());
    return wind_up();
  }

 private:
  static constexpr std::array kAll = {0, 1, 2};

  RelayProcess& at(int id) { return processes_[id]; }
  static Seat seat_of(int id) { return static_cast<Seat>(id - 1); }

  void show_stderr(int id) {
    const std::vector<std::string> lines = transcript_.show_stderr(id, *at(id).child);
    if (id != 0) return;
    for (const std::string& line : lines) {
      turns_.master_noted(line);
      ruling_.master_noted(line);
    }
  }

  void serve(int id) {
    RelayProcess& process = at(id);
    if (process.players_due &&
        (names_.count() != process.players_told || now_ >= *process.players_due)) {
      answer_players(id);
    }
    while (!over_ && !process.gone && !process.players_due) {
      if (const auto line = process.child->next_line()) {
        transcript_.show_stdout(id, process.master, *line);
        hear(id, *line);
        continue;
      }
      if (const auto failure = process.child->failure()) lose_process(id, *failure);
      break;
    }
  }

  void hear(int id, const std::string& line) {
    using Kind = RelayCommand::Kind;
    const RelayCommand command = read_relay_command(line);
    if (id == 0) {
      master_heard_ = now_;
      master_commanded_ = master_commanded_ || command.kind != Kind::kText;
    }
    switch (command.kind) {
      case Kind::kText: at(id).master ? broadcast(id, line) : pass_to_masters(id, line); break;
      case Kind::kName: take_name(id, command.argument); break;
      case Kind::kGetName: answer_name(id, command.argument); break;
      case Kind::kPlayers:
        at(id).players_due = now_ + kRepeatedQuerySeconds;
        if (names_.count() != at(id).players_told || names_.count() == std::ssize(kAll)) {
          answer_players(id);
        }
        break;
      case Kind::kMaster:
        if (id != 0 && plan_->contest) {
          blame(id, cause::kProtocol, "sent #master, which only the master may");
        }
        at(id).master = id == 0 || !plan_->contest;
        break;
      case Kind::kQuit:
        if (at(id).master) {
          ruling_.set_orderly(true);
          over_ = true;
        } else {
          blame(id, cause::kQuit, "sent #quit");
        }
        break;
      case Kind::kUnknown: break;
    }
  }

  void take_name(int id, const std::string& name) {
    if (name.empty()) {
      warn_malformed(id, "#name command", "No name specified. Proper syntax is '#name NAME'");
    } else if (at(id).master || name_problem(name).empty()) {
      names_.set(id, name);
    } else if (!names_.named(id)) {
      blame(id, cause::kName, name_problem(name));
    }
  }

  void answer_players(int id) {
    at(id).players_due.reset();
    at(id).players_told = names_.count();
    if (id == 0) master_heard_ = now_;
    at(id).child->send(fmt::format("#players {}", names_.count()));
    transcript_.print(fmt::format("Received #players query from {}; answer: {}", names_.shown(id),
                                  names_.count()));
  }

  void answer_name(int id, const std::string& argument) {
    int asked = -1;
    const char* last = argument.data() + argument.size();
    if (argument.empty() || std::from_chars(argument.data(), last, asked).ptr != last) {
      asked = -1;
      warn_malformed(id, "#getname query",
                     fmt::format("{}Proper syntax is '#getname ID'",
                                 argument.empty() ? "" : "ID was not parsable as a number. "));
    }
    at(id).child->send(fmt::format("#getname {} {}", argument, names_.tell(asked, id)));
    transcript_.print(fmt::format("Received #getname query from {}; answer: {}", names_.shown(id),
                                  names_.shown(asked)));
  }

  void warn_malformed(int id, std::string_view what, std::string_view advice) {
    transcript_.warn(fmt::format("Malformed {} from {}. {}", what, names_.shown(id), advice));
  }

  // During its handshake a master takes the next line for the answer to its query, so text for it
  // is held back until then.
  void deliver(int id, const std::string& line) {
    if (id == 0 && in_handshake_) {
      held_.push_back(line);
    } else {
      at(id).child->send(line);
    }
  }

  void end_handshake() {
    in_handshake_ = false;
    for (const std::string& line : std::exchange(held_, {})) deliver(0, line);
  }

  void pass_to_masters(int id, const std::string& line) {
    turns_.player_said(seat_of(id), line);
    for (const int other : kAll) {
      if (at(other).master) deliver(other, fmt::format("{} {}", id, line));
    }
  }

  void broadcast(int id, const std::string& line) {
    if (id == 0) follow_game(line);
    for (const int reader : kAll) deliver(reader, names_.translate(line, reader));
    if (id != 0) return;
    last_broadcast_ = now_;
    for (Child* child : children_) {
      if (!child->failure()) child->renew_output_limits();
    }
    if (++broadcasts_ > kMostBroadcasts || transcript_.too_long()) {
      give_up("the game is too long: the master seems to broadcast without end");
    }
  }

  void follow_game(const std::string& line) {
    if (const auto begin = read_begin_line(line)) {
      held_.clear();  // Banners are not moves.
      end_handshake();
      begun_ = true;
      ruling_.begin_game();
      const std::optional<int> first = names_.player(begin->names[0]);
      turns_.begin(first ? std::optional(seat_of(*first)) : std::nullopt);
      return;
    }
    if (master_commanded_) end_handshake();
    if (line.starts_with("FINAL")) {
      ruling_.take_verdict(line, names_);
    } else if (!ruling_.declared()) {
      ruling_.count_turn(line);
      turns_.master_broadcast(line);
    }
  }

  void lose_process(int id, const Forfeit& failure) {
    if (at(id).child->ended() && !ruling_.declared()) {
      transcript_.warn(fmt::format("Player '{}' has quit. cmd: '{}'", names_.shown(id),
                                   plan_->programs[id].text));
    }
    if (id != 0) return blame(id, failure.cause(), failure.what());
    ruling_.set_orderly(at(0).child->succeeded());
    give_up(fmt::format("the master {} without declaring a result", failure.what()));
  }

  // The first player at fault loses, unless its last move has decided the game: the master gets a
  // moment to say so.
  void blame(int id, const std::string& why, const std::string& detail) {
    at(id).gone = true;
    if (ruling_.blamed()) return;
    ruling_.blame({Seats::of(seat_of(id)), why, "it " + detail});
    const bool just_moved = turns_.unanswered(seat_of(id)).has_value();
    const bool ended = at(id).child->ended();
    ruling_due_ = now_;
    if (!in_handshake_ && why != cause::kFlood) {
      ruling_due_ += just_moved ? kRulingSeconds : ended ? kAfterEchoSeconds : 0;
    }
  }

  void give_up(std::string problem) {
    ruling_.give_up(std::move(problem));
    over_ = true;
  }

  void watch_clocks() {
    const Limits& limits = plan_->limits;
    if (ruling_.declared()) {
      ruling_.set_orderly(true);
      over_ = now_ - master_heard_.value_or(0) > kRulingSeconds ||
              now_ - last_broadcast_ > limits.move_seconds;
    } else if (ruling_.blamed()) {
      over_ = now_ >= ruling_due_;
    } else if (in_handshake_) {
      watch_handshake();
    } else if (now_ - last_broadcast_ > limits.move_seconds) {
      blame_standstill();
    }
  }

  void watch_handshake() {
    const bool all_named = names_.named(1) && names_.named(2);
    const double silence = now_ - master_heard_.value_or(0);
    const bool waiting = silence > kHandshakeSeconds && at(0).child->idle();
    const bool late = now_ > plan_->limits.start_limit();
    if ((waiting || (late && all_named)) && !held_.empty()) {
      last_broadcast_ = now_;
      return end_handshake();
    }
    if (!late) return;
    if (all_named) {
      if (now_ <= plan_->limits.start_limit() + plan_->limits.move_seconds) return;
      return give_up("both players gave their names, but the master never began the game");
    }
    Seats unnamed;
    for (const int id : {1, 2}) {
      if (!names_.named(id)) unnamed.insert(seat_of(id));
    }
    ruling_.blame({unnamed, cause::kStart,
                   fmt::format("it did not send #name within {} s", plan_->limits.start_limit())});
    over_ = true;
  }

  void blame_standstill() {
    const double seconds = plan_->limits.move_seconds;
    const std::optional<Seat> seat = turns_.to_blame();
    if (!seat) {
      return give_up(fmt::format(
          "the game stood still for {} s, and the referee cannot tell who was at fault", seconds));
    }
    const auto& last = turns_.unanswered(*seat);
    blame(*seat + 1, cause::kTimeout,
          fmt::format("did not move within {} s{}", seconds,
                      last ? "; the master turned down " + in_quotes(*last) : ""));
    over_ = true;
  }

  // The referee has ended the game, and gives any verdict in the master's name.
  void announce(const RelayResult& result) {
    if (!result.fault) {
      if (!result.orderly) transcript_.print("Referee: no result: " + result.problem);
      return;
    }
    for (const Seat seat : result.fault->seats) {
      transcript_.print(fmt::format("Referee: player {} forfeits ({}): {}", seat + 1,
                                    result.fault->cause, result.fault->detail));
    }
    if (result.fault->seats.size() > 1) return;
    const auto name = [&](int id) {
      return names_.named(id) ? names_.shown(id) : fmt::format("Player{}", id);
    };
    const std::string verdict = final_line(name(*result.winner + 1), name(2 - *result.winner));
    transcript_.show_stdout(0, true, verdict);
    if (!begun_) return;
    for (const int id : {1, 2}) at(id).child->send(names_.translate(verdict, id));
  }

  RelayResult wind_up() {
    for (Child* child : children_) child->send("#quit");
    Child::settle(children_);
    for (const int id : kAll) {
      at(id).child->stop();
      show_stderr(id);
    }
    RelayResult result = ruling_.result();
    for (const int id : {1, 2}) {
      result.logs[seat_of(id)] = transcript_.take_log(id);
      result.cpu_seconds[seat_of(id)] = at(id).child->cpu_seconds();
    }
    return result;
  }

  const RelayPlan* plan_;
  RelayTranscript transcript_;
  RelayRuling ruling_;
  std::array<RelayProcess, 3> processes_;
  std::array<Child*, 3> children_{};
  RelayNames names_;
  TurnWatch turns_;
  std::vector<std::string> held_;
  int broadcasts_ = 0;

  double now_ = 0;
  double last_broadcast_ = 0;
  double ruling_due_ = 0;
  std::optional<double> master_heard_;

  bool master_commanded_ = false;
  bool in_handshake_ = true;
  bool begun_ = false;
  bool over_ = false;
};

}  // namespace

RelayResult run_relay(const RelayPlan& plan) { return Relay(plan).run(); }

}  // namespace kibitz
