#pragma once

#include <cstdint>

#include "games/pandemic/pandemic.hpp"

namespace kibitz::pandemic {

// A game that nobody has designed, for a network to learn what holds on any map. Most have a random
// map and some the world with a few links changed; about half have some other numbers. All stay
// within the ranges of agents/network/trained_on.hpp, and depend on the seed alone.
Pandemic generated_game(std::uint64_t seed);

}  // namespace kibitz::pandemic
