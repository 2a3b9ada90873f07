#pragma once

#include <span>
#include <string>

#include "core/match.hpp"

// What a teammate says to a person about a turn. The words depend on the moves alone, so they are
// the same whichever agent chose them. core/extensions/voice.hpp describes both functions.

namespace kibitz::pandemic {

bool carry_turn_on(Match& world, Seat seat);
std::string intention(const Match& world, std::span<const Action> line, Seat person);

}  // namespace kibitz::pandemic
