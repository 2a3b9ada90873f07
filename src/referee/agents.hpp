#pragma once

#include <string_view>

#include "core/catalog.hpp"

namespace kibitz {

// Any agent SPEC: one from the catalog, or an outside program. Throws InputError.
Entrant resolve_agent(const Rules& rules, std::string_view spec);

}  // namespace kibitz
