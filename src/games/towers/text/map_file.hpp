#pragma once

#include <string>

#include "games/towers/rules/map.hpp"

namespace kibitz::towers {

// The one spelling of a map's file, which FixedMap::from_json reads back.
std::string map_file_text(const FixedMap& map);

}  // namespace kibitz::towers
