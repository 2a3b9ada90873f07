#include "cli/commands.hpp"
#include "cli/common/limit_flags.hpp"
#include "gamemaster/served.hpp"

namespace kibitz::cli {

Command master_command() {
  return {.name = "master",
          .summary = "Be a referee's game master: check each move and declare the winner",
          .description = "It speaks the GameMaster protocol on stdin and stdout.",
          .operands = {{"GAME", "A game that the protocol can carry"}},
          .flags = {{"--move-time", "SECONDS", "A player's time for a move (default 30)"},
                    {"--start-time", "SECONDS", "Its time to send #name (default 5 to 10)"}},
          .examples = {{"referee -m 'kibitz master GAME' -1 'kibitz bot GAME' -2 'kibitz bot GAME'",
                        "One game between two random players."}},
          .suits = has_master,
          .run = [](const Arguments& arguments, const Catalog& catalog) {
            serve_as_master(*catalog.game(arguments.operands()[0]).rules(), read_limits(arguments));
            return 0;
          }};
}

}  // namespace kibitz::cli
