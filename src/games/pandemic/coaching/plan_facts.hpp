#pragma once

#include "core/extensions/coaching.hpp"
#include "games/pandemic/coaching/lines.hpp"

// What a line achieves, in sentences that a player can check on the board.

namespace kibitz::pandemic {

// The cities whose own card would start an outbreak.
Cities about_to_break_out(const Pandemic& game, const Board& board);

TurnPlan explained(const Pandemic& game, const View& start, const ValuedLine& valued);

}  // namespace kibitz::pandemic
