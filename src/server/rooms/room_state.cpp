#include "server/rooms/room_state.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/json.hpp"

namespace kibitz::server {

RoomState::RoomState(const Services& site_services, RoomData room, RoomHooks room_hooks)
    : services(site_services),
      hooks(std::move(room_hooks)),
      data(std::move(room)),
      needed_at_(services.loop.now()) {
  const Catalog& catalog = services.site_catalog.catalog();
  if (data.opening.empty()) {
    rules = services.site_catalog.shared(catalog.game(data.game).rules(data.chosen));
    return;
  }
  Record opening = read_record(catalog, data.opening);
  rules = opening.rules = services.site_catalog.shared(opening.rules);
  if (data.phase == Phase::kWaiting) return;
  table.emplace(std::move(opening), data.seed, services.store.moves(data.id));
  if (data.result && data.result->fault) table->forfeit(*data.result->fault);
}

void RoomState::save() {
  data.waiting = table ? table->waiting() : Seats();
  data.updated = services.loop.now();
  services.store.save(data);
  touch();
}

void RoomState::touch() {
  ticket_ = services.database.ticket();
  mark_needed();
}

void RoomState::mark_needed() { needed_at_ = services.loop.now(); }

std::optional<Milliseconds> RoomState::needed_at() const {
  if (!services.database.on_disk(ticket_)) return {};
  return needed_at_;
}

std::int64_t RoomState::serial() const {
  return data.undone + static_cast<std::int64_t>(table->steps());
}

Seat RoomState::seat_in(const Json& message) const {
  return static_cast<Seat>(
      json_integer(json_field(message, "seat"), "seat", 0, rules->seats() - 1));
}

Seat RoomState::own_seat_in(const Visitor& visitor, const Json& message) const {
  const Seat seat = seat_in(message);
  if (!data.seats_of(visitor.token).contains(seat)) throw InputError("that seat is not yours");
  return seat;
}

void RoomState::require_member(const Visitor& visitor) const {
  if (!data.has_member(visitor.token)) {
    throw InputError("only the host and the players can do that");
  }
}

void RoomState::require_play() const {
  if (data.phase == Phase::kWaiting) throw InputError("the game has not started yet");
  if (data.phase == Phase::kOver) throw StaleMessage();
}

std::vector<std::string> player_names(const RoomData& room) {
  std::vector<std::string> names;
  names.reserve(room.seats.size());
  for (const Holder& holder : room.seats) {
    names.push_back(holder.agent.empty()  ? holder.name
                    : holder.name.empty() ? holder.agent
                                          : fmt::format("{}, then {}", holder.name, holder.agent));
  }
  return names;
}

}  // namespace kibitz::server
