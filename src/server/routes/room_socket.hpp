#pragma once

#include <memory>
#include <string>

#include "server/rooms/rooms.hpp"

namespace kibitz::server {

// One WebSocket to the room `id`. It waits for "hello", then passes messages on within their rate.
std::shared_ptr<Listener> room_socket(const Services& services, Rooms& rooms, std::string id,
                                      std::weak_ptr<Link> link);

}  // namespace kibitz::server
