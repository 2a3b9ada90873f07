#include "server/routes/room_setup.hpp"

#include <memory>
#include <string>

#include "base/json.hpp"
#include "server/quotas.hpp"

namespace kibitz::server {
namespace {

std::shared_ptr<Room> visible_room(Rooms& rooms, const std::string& id) {
  std::shared_ptr<Room> room = rooms.find(id);
  if (!room || room->data().policy.hidden) throw HttpError(404, "there is no such room");
  return room;
}

}  // namespace

std::vector<Route> room_setup_routes(Rooms& rooms) {
  const auto agents = [&rooms](const Request&, const std::string& id, const Reply& reply) {
    reply(json_response({{"agents", visible_room(rooms, id)->fit_agents()}}));
  };
  const auto map = [&rooms](const Request& request, const std::string& id, const Reply& reply) {
    const std::string token = bearer_token(request);
    const Json query = {{"name", query_value(request, "name").value_or("map")}};
    visible_room(rooms, id)->use_map(token, line_field(query, "name", kMaxKey), request.body);
    reply(json_response({{"id", id}}, 201));
  };
  return {{"GET", "/api/rooms/*/agents", agents}, {"POST", "/api/rooms/*/map", map, true}};
}

}  // namespace kibitz::server
