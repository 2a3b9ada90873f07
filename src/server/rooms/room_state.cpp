#include "server/rooms/room_state.hpp"

#include <fmt/format.h>

#include <algorithm>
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

void RoomState::note_handover(Seat seat, const std::string& from) {
  // A choice that waits for another seat's stands, and is still the old holder's.
  const bool has_chosen = (table->match().to_act() - table->waiting()).contains(seat);
  const Handover latest{table->steps() + (has_chosen ? 1 : 0), seat, from, data.shown_name(seat)};
  // Handing a seat to and fro between two moves must not make the list grow without end.
  const auto same_moment = [&](const Handover& old) {
    return old.seat == seat && old.step == latest.step;
  };
  if (std::ranges::count_if(data.handovers, same_moment) < 2) {
    return data.handovers.push_back(latest);
  }
  const std::string first = std::ranges::find_if(data.handovers, same_moment)->from;
  std::erase_if(data.handovers, same_moment);
  data.handovers.push_back({latest.step, seat, first, latest.to});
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
  for (const Seat seat : Seats::below(static_cast<int>(room.seats.size()))) {
    const Holder& holder = room.seats[seat];
    // Stores before version 3 do not say when an agent stepped in.
    const std::string unmarked = holder.agent.empty() ? holder.name
                                 : holder.name.empty()
                                     ? holder.agent
                                     : fmt::format("{}, then {}", holder.name, holder.agent);
    names.push_back(all_holders(room.handovers, seat, unmarked));
  }
  return names;
}

Json handovers_json(std::span<const Handover> handovers) {
  Json list = Json::array();
  for (const Handover& each : handovers) {
    list.push_back(
        {{"step", each.step}, {"seat", each.seat}, {"from", each.from}, {"to", each.to}});
  }
  return list;
}

}  // namespace kibitz::server
