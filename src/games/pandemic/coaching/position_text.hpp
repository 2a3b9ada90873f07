#pragma once

#include <string>

#include "games/pandemic/pandemic.hpp"

namespace kibitz::pandemic {

// The view as read_position reads it. Empty unless it stands between two of a player's actions.
std::string position_text(const Pandemic& game, const View& view);

}  // namespace kibitz::pandemic
