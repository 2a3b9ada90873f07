#pragma once

#include "core/catalog.hpp"

namespace kibitz::towers {

// Adds the game, its agents and its benchmarks.
void add_to(Catalog& catalog);

}  // namespace kibitz::towers
