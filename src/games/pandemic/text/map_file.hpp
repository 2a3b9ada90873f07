#pragma once

#include <string>

#include "games/pandemic/rules/map.hpp"

namespace kibitz::pandemic {

// The one spelling of a map's file, which Map::from_json reads back.
std::string map_file_text(const Map& map);

}  // namespace kibitz::pandemic
