#pragma once

#include <vector>

#include "server/net/http.hpp"
#include "server/rooms/rooms.hpp"

namespace kibitz::server {

// What setting a room up needs beside its socket: the agents that fit it, and uploading a map.
std::vector<Route> room_setup_routes(Rooms& rooms);

}  // namespace kibitz::server
