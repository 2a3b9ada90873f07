#pragma once

#include "core/catalog.hpp"

namespace kibitz::pandemic {

// Adds the game, its agents and its benchmarks.
void add_to(Catalog& catalog);

}  // namespace kibitz::pandemic
