#pragma once

#include "cli/parsing/command.hpp"
#include "core/extensions/game_reader.hpp"

namespace kibitz::cli {

// What --game and --set say about the file that a command reads. Throws InputError for --agent,
// which picks games from a folder.
ReadOptions file_options(const Arguments& arguments);

}  // namespace kibitz::cli
