#pragma once

#include <kibitz/kibitz.hpp>

namespace liars_dice {

// Adds the game and its agents.
void add_to(kibitz::Catalog& catalog);

}  // namespace liars_dice
