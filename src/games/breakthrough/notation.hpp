#pragma once

#include <string>
#include <string_view>

#include "games/breakthrough/breakthrough.hpp"

namespace kibitz::breakthrough {

// Ranks 8 to 1 between slashes, then the side to move.
std::string position_text(const State& state);

// Also takes "start", capital letters, and spaces or line ends between the ranks. Throws InputError
// for text that is no position, and for a position that cannot come about.
State parse_position(std::string_view text);

}  // namespace kibitz::breakthrough
