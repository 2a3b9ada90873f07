#pragma once

#include <string>
#include <string_view>

#include "games/hanabi/hanabi.hpp"

// The words that events, views and reasons share.

namespace kibitz::hanabi {

// Empty while the game goes on.
std::string ending_name(Ending ending);

// "slot 2" or "slots 0, 3".
std::string slots_text(Slots slots);

// A set of identities, briefly: "r3", "ry45" for each of those suits with each of those ranks, or
// a list such as "r12 y2".
std::string cards_text(const Hanabi& game, Cards cards);

}  // namespace kibitz::hanabi
