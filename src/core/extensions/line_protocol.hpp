#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/player.hpp"

namespace kibitz {

// A game's extension: the protocol of another contest, so that bots written for it can play. The
// bot is greeted and says that it is ready. It then writes a move, is told what happened, writes
// another, and so on. Every seat must move in every step.
struct LineProtocol {
  struct Clocks {
    double move_seconds;
    double start_seconds;
  };
  // A Python package that the contest gives to its entrants.
  struct Library {
    struct Module {
      std::string file;
      std::string_view source;
    };
    std::string name;
    std::vector<Module> modules;
  };

  // Whose it is, such as "Bot Arena".
  std::string title;
  std::vector<std::string> (*greeting)(const Perspective& game, Clocks clocks);
  std::string ready;
  // Nothing if the line is no move, which loses the game.
  std::optional<Action> (*read_move)(const Rules& rules, std::string_view line);
  // For a message about such a line.
  std::string move_examples;
  std::vector<std::string> (*news)(const Perspective& game, const Step& step);
  // Sent in place of the news of the last step.
  std::string end;
  // A submission that imports it and brings no copy is given this one.
  Library library;
};

}  // namespace kibitz
