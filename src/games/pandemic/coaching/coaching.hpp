#pragma once

#include "core/extensions/coaching.hpp"
#include "core/extensions/real_table.hpp"

// What Pandemic offers to the coach. docs/coach.md describes it.

namespace kibitz::pandemic {

TurnAdviser turn_adviser();
GameReviewer game_reviewer();
RealTable real_table();

}  // namespace kibitz::pandemic
