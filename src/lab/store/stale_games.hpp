#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lab/store/archive.hpp"

// Stored games whose programs would not find today what they read when they played.

namespace kibitz::lab {

struct StaleGames {
  std::vector<std::int64_t> cells;
  // See PlayerRead::reader.
  std::vector<std::string> readers;
  // A sentence for each.
  std::vector<std::string> reasons;
};

// Looks only at the programs that `plan` would run.
StaleGames find_stale_games(const ArchivedStore& store, const Plan& plan);

// A warning, if the stores' games were played with different contents in one of an agent's files.
std::optional<std::string> mixed_versions(const Archive& archive);

}  // namespace kibitz::lab
