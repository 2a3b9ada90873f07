#include <fmt/format.h>

#include <stdexcept>

#include "base/error.hpp"
#include "base/text.hpp"
#include "bots/players/gm_protocol.hpp"
#include "gamemaster/served.hpp"
#include "process/lines.hpp"

namespace kibitz {
namespace {

Seat own_seat(const Rules& rules, const BeginLine& begin, const std::string& name) {
  const std::string& game = rules.type().info().name;
  if (normal_name(begin.game) != game) {
    throw std::runtime_error(fmt::format("this bot plays {}, not {}", game, in_quotes(begin.game)));
  }
  if ((begin.names[0] == name) == (begin.names[1] == name)) {
    throw std::runtime_error(fmt::format("BEGIN must name {} exactly once", in_quotes(name)));
  }
  return begin.names[0] == name ? 0 : 1;
}

}  // namespace

void serve_as_bot(const Rules& rules, const Entrant& agent, const std::string& name,
                  std::uint64_t seed) {
  require_game_master_game(rules);
  if (const std::string problem = name_problem(name); !problem.empty()) {
    throw InputError("the bot cannot play: it " + problem);
  }
  const std::unique_ptr<Player> player = agent.make_player();
  std::unique_ptr<Match> match;
  Seat seat = 0;
  InputLines input;
  say_line("#name " + name);
  while (const std::optional<std::string> line = input.next()) {
    if (read_relay_command(*line).kind == RelayCommand::Kind::kQuit) return;
    if (const auto result = read_final_line(*line)) {
      fmt::print(stderr, "I, {}, have {}\n", name, result->winner == name ? "won!" : "lost.");
      continue;
    }
    const std::optional<MoveLine> move = read_move_line(rules, *line);
    if (const auto begin = read_begin_line(*line)) {
      seat = own_seat(rules, *begin, name);
      match = rules.start(0);
      player->begin({*match, Seats::of(seat)}, derive_seed(seed, seat));
    } else if (match && move && !match->over()) {
      // Our own move counts only now, when the master sends it back.
      if (!move->action || !match->accepts(match->to_act().first(), *move->action)) {
        throw std::runtime_error("the master broadcast an illegal move: " + in_quotes(*line));
      }
      match->apply(*move->action);
      player->observe({*match, Seats::of(seat)}, match->steps().back());
    } else {
      continue;
    }
    if (match->over()) {
      player->end({*match, Seats::of(seat)}, match->outcome());
    } else if (match->to_act().contains(seat)) {
      say_line(move_line(rules, player->act({*match, Seats::of(seat)}, seat)));
    }
  }
}

}  // namespace kibitz
