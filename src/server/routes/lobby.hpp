#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/net/http.hpp"
#include "server/rooms/rooms.hpp"

namespace kibitz::server {

// The routes that describe the site, give out tokens, and list and open rooms. `origin` is where
// other devices reach the site, if that is known.
std::vector<Route> lobby_routes(const Services& services, Rooms& rooms,
                                const std::optional<std::string>& origin, Pace pace);

}  // namespace kibitz::server
