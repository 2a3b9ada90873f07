#pragma once

#include <span>
#include <string>
#include <vector>

#include "games/pandemic/rules/map.hpp"

namespace kibitz::pandemic {

// Throws InputError with every reason why these cities cannot be played, after the `mistakes` that
// their reader has found. A city whose colour or links it could not read has none.
void require_playable(std::span<const CityFacts> cities, std::vector<std::string> mistakes = {});

// Throws InputError if a map cannot have so many cities.
void require_city_count(std::size_t count);

}  // namespace kibitz::pandemic
