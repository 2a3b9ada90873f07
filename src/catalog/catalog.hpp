#pragma once

#include "core/catalog.hpp"

namespace kibitz {

// Every game and agent that Kibitz ships. The first cooperative game has the default study.
Catalog builtin_catalog();

}  // namespace kibitz
