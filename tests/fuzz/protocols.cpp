#include <fcntl.h>
#include <unistd.h>

#include <typeinfo>

#include "bots/players/exec_player.hpp"
#include "bots/players/gm_protocol.hpp"
#include "cli/common/human.hpp"
#include "fuzz/target.hpp"
#include "gamemaster/relay_flags.hpp"
#include "gamemaster/relay_ruling.hpp"
#include "gamemaster/served.hpp"
#include "process/interrupt.hpp"

// What bots, masters and people send line by line. No process is started.

namespace kibitz::fuzz {
namespace {

const Rules& breakthrough_rules() {
  static const auto rules = catalog().game("breakthrough").rules();
  return *rules;
}

// The lines of a stream, which must not depend on how it is cut.
std::vector<std::string> lines_of(std::string_view bytes) {
  const auto read = [&](std::size_t piece) {
    LineBuffer buffer;
    std::vector<std::string> lines;
    for (std::size_t at = 0; at < bytes.size() + piece; at += piece) {
      at < bytes.size() ? buffer.add(bytes.substr(at, piece)) : buffer.finish();
      while (auto line = buffer.next()) lines.push_back(std::move(*line));
    }
    return lines;
  };
  std::vector<std::string> lines = read(bytes.size() + 1);
  require(read(3) == lines, "lines do not depend on how they arrive");
  return lines;
}

void run_exec_replies(std::string_view input) {
  for (const std::string& line : lines_of(input)) {
    const std::optional<Json> reply = read_exec_reply(line);
    if (!reply) throw InputError("no reply");
    const std::optional<std::string> move = move_in_reply(*reply);
    if (!is_greeting(*reply) && !(move && breakthrough_rules().parse_move(*move))) {
      throw InputError("neither a greeting nor a move");
    }
  }
}

// The three processes of a relay take turns.
void run_relay_lines(std::string_view input) {
  RelayNames names;
  RelayRuling ruling;
  int sender = 0;
  for (const std::string& line : lines_of(input)) {
    const RelayCommand command = read_relay_command(line);
    if (command.kind == RelayCommand::Kind::kName && name_problem(command.argument).empty()) {
      names.set(sender, command.argument);
    }
    if (command.kind == RelayCommand::Kind::kGetName) names.tell(sender, 0);
    if (line.starts_with("FINAL")) ruling.take_verdict(names.translate(line, sender), names);
    if (const auto move = read_move_line(breakthrough_rules(), line); move && move->action) {
      ruling.count_turn(move_line(breakthrough_rules(), *move->action));
    }
    ruling.master_noted(names.translate(line, sender));
    sender = (sender + 1) % RelayNames::kProcesses;
  }
  const RelayResult result = ruling.result();
  require(result.winner || result.draw || !result.problem.empty(), "no result has a reason");
  require(!names.named(1) || names.shown(1) != names.shown(2), "players' names differ");
}

// Runs `work` with `input` on stdin.
void fed_with(std::string_view input, const std::function<void()>& work) {
  const Descriptor file(open(scratch_file("stdin", input).c_str(), O_RDONLY | O_CLOEXEC));
  require(dup2(file.number(), STDIN_FILENO) == STDIN_FILENO, "stdin can be replaced");
  try {
    work();
  } catch (const std::runtime_error& error) {
    // That is how these say that the game cannot go on.
    if (typeid(error) == typeid(std::runtime_error)) throw InputError(error.what());
    throw;
  }
}

void type_moves() {
  static const auto rules = catalog().game("hanabi").rules();
  const std::unique_ptr<Match> match = rules->start(1);
  InputLines input;
  cli::Human human(input, stdout);
  try {
    while (!match->over()) {
      match->apply(human.act({*match, match->to_act()}, match->to_act().first()));
    }
  } catch (const Interrupted&) {
    if (match->steps().empty()) throw InputError("no move was typed");
  }
}

}  // namespace

Targets protocol_targets() {
  return {
      {"exec_replies", [] { return Inputs{"{\"protocol\":1}\r\n{\"move\":\"a2a3\"}"}; },
       run_exec_replies},
      {"relay_lines",
       [] {
         return Inputs{
             "#name server\n#name A/\r\n#name A_\n#master\n#getname 1\n#players\n"
             "BEGIN BREAKTHROUGH A_ A__2\nMOVE a 2 TO a 3\nInvalid move: 2 x\nToo long.\n"
             "FINAL A_ BEATS A__2\nFINAL DRAW\n#quit"};
       },
       run_relay_lines},
      {"master_input",
       [] {
         return Inputs{
             "#players 3\n#getname 0 server\n#getname 1 A\n#getname 2 B\n1 MOVE a 2 TO a 3\n"
             "1 hello\n2 MOVE a 7 TO a 1\n#quit\n"};
       },
       [](std::string_view input) {
         fed_with(input, [] { serve_as_master(breakthrough_rules(), {}); });
       }},
      {"bot_input",
       [] { return Inputs{"BEGIN BREAKTHROUGH A B\nMOVE a 2 TO a 3\nFINAL A BEATS B\n#quit\n"}; },
       [](std::string_view input) {
         static const Entrant agent = make_entrant(breakthrough_rules(), "random");
         fed_with(input, [] { serve_as_bot(breakthrough_rules(), agent, "B", 1); });
       }},
      {"typed_moves", [] { return Inputs{"help\nmoves\nh 1\nply 0\nPlay 0\nboard\n2\nquit\n"}; },
       [](std::string_view input) { fed_with(input, type_moves); }},
      // Reading one looks for its programs, but runs none.
      {"response_file",
       [] {
         return Inputs{
             "# A game\n--player1=\"sh a.sh\"\n-2 sh it's\n--moderator\nsh 'b c'\n--move-time=2\n"};
       },
       [](std::string_view input) {
         read_relay_flags({'@' + scratch_file("game.txt", input)}, {"--move-time"});
       },
       true},
  };
}

}  // namespace kibitz::fuzz
