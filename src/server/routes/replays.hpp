#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/handover.hpp"
#include "core/record.hpp"
#include "server/net/http.hpp"
#include "server/services.hpp"

// Finished games and uploads: stepping through them and saving them.

namespace kibitz::server {

// The only way from a room to its whole record. Throws HttpError unless `id` is an upload, or a
// room that is over and not hidden. The function does the slow part, on any thread.
std::function<Record()> find_replay(const Services& services, const std::string& id);

// For an id that find_replay has accepted. This function too may run on any thread.
std::function<std::vector<Handover>()> replay_handovers(const Services& services,
                                                        const std::string& id);

std::vector<Route> replay_routes(const Services& services);

}  // namespace kibitz::server
