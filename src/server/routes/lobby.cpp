#include "server/routes/lobby.hpp"

#include <fmt/format.h>

#include "coach/game_json.hpp"
#include "server/net/secrets.hpp"
#include "server/quotas.hpp"
#include "server/routes/replays.hpp"

namespace kibitz::server {
namespace {

Json room_summary(const RoomData& room, const std::string& token) {
  Json players = Json::array();
  for (const Seat seat : Seats::below(static_cast<int>(room.seats.size()))) {
    players.push_back(room.seats[seat].empty() ? Json() : Json(room.shown_name(seat)));
  }
  return {{"id", room.id},
          {"game", room.game},
          {"phase", name_of(room.phase)},
          {"players", std::move(players)},
          {"your_turn", (room.waiting & room.seats_of(token)).any()},
          {"updated", std::chrono::duration_cast<std::chrono::seconds>(room.updated).count()},
          {"result", result_json(room.result)},
          {"rematch", room.rematch.empty() ? Json() : Json(room.rematch)}};
}

Json room_list(const Services& services, const Rooms& rooms, const Request& request) {
  const std::string token = header(request, "authorization").empty() ? "" : bearer_token(request);
  Json list = {{"open", Json::array()}, {"mine", Json::array()}};
  for (const RoomData* room : rooms.open_rooms())
    list["open"].push_back(room_summary(*room, token));
  for (const RoomData& room : services.store.rooms_of(token, kRoomsListed)) {
    list["mine"].push_back(room_summary(room, token));
  }
  return list;
}

// These two fill in the game of `room`, and give its rules.
std::shared_ptr<const Rules> new_game(const Services& services, const Json& wish, RoomData& room) {
  const GameType& game =
      services.site_catalog.catalog().game(json_string(json_field(wish, "game"), "game"));
  room.chosen = services.site_catalog.settings(game, wish.value("settings", Json::object()));
  return game.rules(room.chosen);
}

std::shared_ptr<const Rules> continued_game(const Services& services, const Json& wish,
                                            RoomData& room) {
  if (wish.contains("game") || wish.contains("settings")) {
    throw InputError("a game that goes on from a replay has its own game and settings");
  }
  const Json from = with_known_keys(wish["from"], {"replay", "step"});
  const std::string id = json_string(json_field(from, "replay"), "replay");
  Record record = find_replay(services, id)();
  const auto last = std::ssize(record.history.steps);
  const auto step =
      static_cast<std::size_t>(json_integer(json_field(from, "step"), "step", 0, last));
  record.history = history_up_to(std::move(record.history), step);
  record.fault.reset();
  if (replay(record)->over()) throw InputError("the game is over there; choose an earlier step");
  room.handovers = replay_handovers(services, id)();
  for (const Seat seat : Seats::below(step > 0 ? record.rules->seats() : 0)) {
    record.players[seat] = holder_at(room.handovers, seat, step - 1, record.players[seat]);
  }
  std::erase_if(room.handovers, [&](const Handover& later) { return later.step >= step; });
  room.opening = write_record(record);
  room.continued = step;
  return record.rules;
}

void fill_seats(SiteCatalog& site_catalog, const std::shared_ptr<const Rules>& rules,
                const Json& wish, RoomData& room) {
  const std::string name = line_field(wish, "name", kMaxName);
  const Json seats = wish.value("seats", Json::array({"me"}));
  if (std::ssize(json_array(seats, "seats")) > rules->seats()) {
    throw InputError(fmt::format("this game has {} seats", rules->seats()));
  }
  for (const Json& seat : seats) {
    Holder& holder = room.seats.emplace_back();
    if (seat == "me") {
      holder = {room.host, name};
    } else if (seat.is_object()) {
      holder.agent = line_field(with_known_keys(seat, {"agent"}), "agent", kMaxSpec);
      if (!site_catalog.visitors_entrant(rules, holder.agent).takes_openings && room.continued) {
        throw InputError(holder.agent + " cannot join a game that is under way");
      }
    } else if (!seat.is_null()) {
      throw InputError(R"(a seat is "me", {"agent": "NAME"} or null)");
    }
  }
  if (room.seats_of(room.host).size() > 1 && !allows_many_seats(*rules)) {
    throw InputError("in this game a person has only one seat");
  }
}

std::string open_room(const Services& services, Rooms& rooms, const Request& request, Pace pace) {
  RoomData room{.host = bearer_token(request)};
  const Json wish =
      with_known_keys(parse_json(request.body), {"name", "game", "settings", "from", "seats",
                                                 "start", "listed", "advice", "meanings", "pace"});
  const bool at_once = flag_field(wish, "start", false);
  room.listed = flag_field(wish, "listed", !at_once);
  room.advice = flag_field(wish, "advice", true);
  room.policy.explains_hints = flag_field(wish, "meanings", true);
  room.pace = wish.contains("pace") ? pace_named(json_string(wish["pace"], "pace")) : pace;
  const auto rules =
      services.site_catalog.shared(wish.contains("from") ? continued_game(services, wish, room)
                                                         : new_game(services, wish, room));
  room.game = rules->type().info().name;
  fill_seats(services.site_catalog, rules, wish, room);
  return rooms.open(std::move(room), at_once);
}

}  // namespace

std::vector<Route> lobby_routes(const Services& services, Rooms& rooms,
                                const std::optional<std::string>& origin, Pace pace) {
  const Response site = json_response(
      {{"games", services.site_catalog.games_json()}, {"origin", origin ? Json(*origin) : Json()}});
  return {
      {"GET", "/api/site",
       [site](const Request&, const std::string&, const Reply& reply) { reply(site); }},
      {"POST", "/api/tokens",
       [](const Request&, const std::string&, const Reply& reply) {
         reply(json_response({{"token", new_token()}}, 201));
       }},
      {"GET", "/api/rooms",
       [services, &rooms](const Request& request, const std::string&, const Reply& reply) {
         reply(json_response(room_list(services, rooms, request)));
       }},
      {"POST", "/api/rooms",
       [services, &rooms, pace](const Request& request, const std::string&, const Reply& reply) {
         reply(json_response({{"id", open_room(services, rooms, request, pace)}}, 201));
       },
       true},
  };
}

}  // namespace kibitz::server
