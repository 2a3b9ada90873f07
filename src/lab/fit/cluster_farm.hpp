#pragma once

#include <string>
#include <string_view>

#include "core/catalog.hpp"
#include "core/learning/self_play.hpp"

// Self-play on a Dask cluster, by way of python/kibitz/_self_play.py.

namespace kibitz::lab {

// The plan's game must have the extension SelfPlay. This and the farm throw InputError if the
// cluster cannot be used, and Interrupted after Ctrl-C.
SelfPlayFarm cluster_farm(const TrainingPlan& plan, const std::string& address);

// On a worker: some games of a round. `job` is the farm's text for the plan's rules. Throws
// InputError if the game here differs from the one there.
std::string play_for_farm(const Catalog& catalog, std::string_view job, std::string_view round,
                          int first, int end);

}  // namespace kibitz::lab
