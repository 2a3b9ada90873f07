#pragma once

#include <cstdint>
#include <string>

#include "core/catalog.hpp"
#include "process/limits.hpp"

// Kibitz as a relay's child: these speak the GameMaster protocol on stdin and stdout, for one game.
// They throw InputError if the protocol cannot carry the game, and std::runtime_error if the game
// cannot go on.

namespace kibitz {

void serve_as_master(const Rules& rules, const Limits& limits);

void serve_as_bot(const Rules& rules, const Entrant& agent, const std::string& name,
                  std::uint64_t seed);

}  // namespace kibitz
