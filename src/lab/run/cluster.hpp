#pragma once

#include <string>

#include "lab/run/session.hpp"

namespace kibitz::lab {

// As Session::play, but on the Dask cluster whose scheduler is at `address`, by way of
// python/kibitz/_broker.py. Throws InputError if the cluster cannot be used.
Progress play_on_cluster(const Plan& plan, Session& session, const std::string& address,
                         const RunControl& control);

}  // namespace kibitz::lab
