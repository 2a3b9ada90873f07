#pragma once

#include "core/catalog.hpp"

namespace kibitz {

// Kibitz's own main: every command, over the games and agents of `catalog`. Returns the exit
// status: 0 done, 2 bad usage or input, 1 any other failure.
int run(int argc, char** argv, const Catalog& catalog);

}  // namespace kibitz
