#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/catalog.hpp"
#include "process/limits.hpp"
#include "process/program.hpp"

// Outside programs as agents. A fault of theirs is a Forfeit with one of the causes in limits.hpp.
// Their players throw Interrupted after Ctrl-C (see interrupt.hpp). An exec: player keeps its
// process from game to game, so keep the player. Player::take_log gives each game's stderr.

namespace kibitz {

// kLines is the game's own LineProtocol. A kSubmission is a file or folder, named by Program::text,
// that bot_entrant has still to build.
enum class Protocol : std::uint8_t { kExec, kGameMaster, kPython, kLines, kSubmission };

struct Bot {
  // In a folder of bots, the name of its file or subfolder; otherwise the SPEC.
  std::string name;
  Protocol protocol = Protocol::kExec;
  Program program{};
  // Covers the command and the files that it names. For a bot that Kibitz built it covers all of
  // its folder, and whether it is in the sandbox.
  std::string identity{};
  // If it could not be built, the reason in one line. It then forfeits every game.
  std::string failure{};
  // What the compiler said.
  std::string build_log{};
  // Under kPython, Program::text is FILE:CLASS, and FILE is looked for in Program::folder.
  // Or the agent came from a running Python, and this is its pickle in base 64.
  std::string pickled{};
};

// Nothing unless `spec` is exec:COMMAND, gm:COMMAND, lines:COMMAND, py:FILE:CLASS, or the path of a
// submission with a dot or a slash in it. Paths start from `folder`. Throws InputError.
std::optional<Bot> outside_bot(std::string_view spec, const std::filesystem::path& folder = {});

// A catalog agent's SPEC, with its file parameters taken from `folder`. Throws InputError.
std::string with_paths_from(const std::filesystem::path& folder, const GameType& game,
                            const std::string& spec);

// The bot itself, or what a kSubmission is built into. Throws InputError if this machine lacks a
// compiler or the sandbox.
Bot built_bot(const GameType& game, const Bot& bot, const Limits& limits);

// Entrant::spec is the bot's name, and the identity includes the limits. Throws InputError if the
// game cannot be played over the bot's protocol.
Entrant bot_entrant(const Rules& rules, const Bot& bot, const Limits& limits);

// Any agent SPEC: one from the catalog, or an outside program. Throws InputError.
Entrant resolve_agent(const Rules& rules, std::string_view spec, const Limits& limits = {});

}  // namespace kibitz
