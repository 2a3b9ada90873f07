#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/player.hpp"

// A game's View on its way to another process, which can then sample worlds from it and
// search them. The text is the View's bytes, so it is for equal Rules::identity only and is never
// stored.

namespace kibitz {

std::string pack_view(const Perspective& game);

// A world that shows that view. Throws InputError if the text has the wrong size.
std::unique_ptr<Match> world_of_view(const Rules& rules, std::string_view packed);

}  // namespace kibitz
