#pragma once

#include "core/extensions/voice.hpp"
#include "core/player.hpp"

namespace kibitz::people {

// `agent` as a participant meets it. Asked for reasons, it gives one move and no value, with words
// from `voice` if there is one, so that neither tells which agent it is. It then keeps its word,
// unless someone else changes the table.
Entrant as_teammate(const Entrant& agent, const Voice* voice, Seat person);

}  // namespace kibitz::people
