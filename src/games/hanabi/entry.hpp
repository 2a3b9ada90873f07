#pragma once

#include "core/catalog.hpp"

namespace kibitz::hanabi {

// Adds the game, its agents, its benchmarks and its foreign format.
void add_to(Catalog& catalog);

}  // namespace kibitz::hanabi
