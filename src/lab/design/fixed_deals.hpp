#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/catalog.hpp"

namespace kibitz::lab {

inline constexpr std::size_t kMaxFixedDeals = 100'000;

// Set-ups taken from records. Game i starts from set-up i, counting round and round, and takes its
// later luck from the seed.
struct FixedDeals {
  // The options that the records were played under.
  Settings settings;
  // The chance draws of each.
  std::vector<std::vector<Draw>> set_ups;
};

// From one game file, or from those in a folder in the order of their names. Throws InputError.
FixedDeals read_fixed_deals(const Catalog& catalog, const GameType& game,
                            const std::filesystem::path& path);

}  // namespace kibitz::lab
