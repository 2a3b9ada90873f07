#pragma once

#include <filesystem>
#include <optional>

#include "lab/design/plan.hpp"

namespace kibitz::lab {

struct Destination {
  // By default a folder under results/, named after the plan's game, settings, source and seed.
  std::optional<std::filesystem::path> folder{};
  Shard shard{};
  // Discard the results that are there.
  bool fresh = false;
};

// The name leaves out the agents and the number of games, so that adding to either plays only
// what is new. When an agent has changed, the next free number is taken.
std::filesystem::path default_folder(const Plan& plan);

// Gives the destination a folder, and the plan its seed if the user gave none: the folder's secret
// if it has one, else a new secret if the plan needs one, else 1. Shards that start at once in one
// folder agree. Throws InputError.
void settle_seed(Plan& plan, Destination& destination);

}  // namespace kibitz::lab
