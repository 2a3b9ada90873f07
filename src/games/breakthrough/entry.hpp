#pragma once

#include "core/catalog.hpp"

namespace kibitz::breakthrough {

// Adds the game, its agents and its benchmarks.
void add_to(Catalog& catalog);

}  // namespace kibitz::breakthrough
