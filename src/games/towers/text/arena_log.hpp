#pragma once

#include "core/extensions/game_reader.hpp"

// The logs that Bot Arena's simulator writes: "map:FILE", "player1:NAME" and "player2:NAME", then a
// line such as "S archer | T 3 0" for each turn.

namespace kibitz::towers {

ForeignFormat arena_log_format();
GameReader arena_log_reader();

}  // namespace kibitz::towers
