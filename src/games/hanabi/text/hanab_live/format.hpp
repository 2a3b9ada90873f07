#pragma once

#include <string>
#include <string_view>

#include "core/extensions/game_reader.hpp"

// The files of hanab.live and of the tools around it. docs/hanabi.md lists what is read.

namespace kibitz::hanabi {

ForeignFormat hanab_live_format();
GameReader hanab_live_reader();

// In the shape that the site has taken since November 2026. Throws InputError for a game whose
// rules the site lacks.
std::string write_site_game(const Record& record);

}  // namespace kibitz::hanabi
