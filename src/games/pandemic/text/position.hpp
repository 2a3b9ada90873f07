#pragma once

#include <string_view>

#include "games/pandemic/pandemic.hpp"

// A table in mid-game, as a player types it. docs/pandemic.md gives the format.

namespace kibitz::pandemic {

// The options that a position decides: its roles, in seat order, and the number of epidemics.
Settings position_settings(std::string_view text);

// The same position on one line, without comments and in one spelling.
std::string plain_position(std::string_view text);

// Throws InputError, naming the line or the reason, for a position that no game could reach.
View read_position(const Pandemic& game, std::string_view text);

}  // namespace kibitz::pandemic
