#pragma once

#include <string>

#include "games/pandemic/pandemic.hpp"

namespace kibitz::pandemic {

// A sentence for a legal move. Empty for a wait, and for a first step that the next one describes.
std::string describe_move(const Pandemic& game, const Board& board, Action action);

}  // namespace kibitz::pandemic
