#pragma once

#include <cstdint>
#include <stdexcept>

#include "core/record.hpp"

// Checks that a game keeps the promises of docs/adding-games.md: listed moves are distinct and
// apply, notation round-trips, sampled worlds reproduce their view and moves, outcomes fit the
// game's description, and records replay.

namespace kibitz {

// Says which promise was broken, and where.
class BrokenGame : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A finished game. Throws BrokenGame.
void audit_record(const Catalog& catalog, const Record& record, Rng& rng);

// Plays a game of random moves, which must end. Throws BrokenGame.
void audit_random_game(const Catalog& catalog, const Rules& rules, std::uint64_t seed);

}  // namespace kibitz
