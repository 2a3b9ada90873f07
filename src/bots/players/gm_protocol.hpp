#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/catalog.hpp"

// The lines of the GameMaster protocol, which docs/referee.md gives in full.

namespace kibitz {

struct RelayCommand {
  // kText is a line without a leading #.
  enum class Kind : std::uint8_t { kText, kName, kMaster, kPlayers, kGetName, kQuit, kUnknown };

  Kind kind;
  std::string argument{};
};
RelayCommand read_relay_command(std::string_view line);

// Why a player may not have this name, as words that follow "it". Empty if it may.
std::string name_problem(std::string_view name);

// Throws InputError unless the protocol can carry a game under these rules.
void require_game_master_game(const Rules& rules);

std::string begin_line(const GameInfo& game, const std::array<std::string, 2>& names);
std::string final_line(std::string_view winner, std::string_view loser);
// In the form that GameInfo::game_master_move gives, such as "MOVE {} {} TO {} {}". Each {} is one
// character of the move's text, and the last is all the rest.
std::string move_line(const Rules& rules, Action action);

struct BeginLine {
  std::string game;
  std::array<std::string, 2> names;
};
std::optional<BeginLine> read_begin_line(std::string_view line);

struct FinalLine {
  std::string winner;
  std::string loser;
};
std::optional<FinalLine> read_final_line(std::string_view line);

struct MoveLine {
  // Nothing if its fields make no move of the game.
  std::optional<Action> action;
};
// Nothing if the line has not the form of a move.
std::optional<MoveLine> read_move_line(const Rules& rules, std::string_view line);

// The cause of a forfeit, if this line of a master's stderr tells of one.
std::optional<std::string> cause_noted_by_master(std::string_view line);

}  // namespace kibitz
