#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/record.hpp"

// The checks that every game passes, and helpers for playing games in tests.

namespace kibitz::testing {

// "players=3 epidemics=5" as settings.
Settings settings_from(const std::string& text);

// Plays game `index` of seed `seed`. One spec fills all seats; several take a seat each.
Record play_record(const Rules& rules, const std::vector<std::string>& specs, std::uint64_t index,
                   std::uint64_t seed = 1);

Result play_result(const Rules& rules, const std::vector<std::string>& specs, std::uint64_t index);

int count_wins(const Rules& rules, const std::vector<std::string>& specs, int games);

// Puts `games` games by `spec` through audit/audit.hpp.
void check_game(const Catalog& catalog, const Rules& rules, int games,
                const std::string& spec = "random");

// Requires that tests/GAME/record_v1.jsonl still opens, and ends as it says. Gives that ending.
std::string frozen_ending(const Catalog& catalog, const std::string& game);

// A digest of the moves and luck of fixed-seed games. Refactoring must preserve it.
std::string signature(const Rules& rules, const std::string& spec, int games);

}  // namespace kibitz::testing
