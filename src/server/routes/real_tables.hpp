#pragma once

#include <vector>

#include "server/net/http.hpp"
#include "server/services.hpp"

// Following games that are played with real cards. web/src/real_table/protocol.ts has the routes.

namespace kibitz::server {

std::vector<Route> real_table_routes(const Services& services);

}  // namespace kibitz::server
