#include "server/rooms/room.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "coach/game_json.hpp"
#include "server/quotas.hpp"

namespace kibitz::server {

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

const Room::Verb& Room::verb(std::string_view type) {
  static const std::vector<Verb> verbs = {
      {"move", {"serial", "seat", "move"}, 1, true, &Room::on_move},
      {"undo", {"serial"}, 5, true, &Room::on_undo},
      {"advise", {"seat"}, 10, true, &Room::on_advise},
      {"note", {"seat", "key", "text"}, 2, true, &Room::on_note},
      {"point", {"place"}, 5, false, &Room::on_point},
      {"chat", {"text"}, 25, false, &Room::on_chat},
      {"pace", {"pace"}, 10, false, &Room::on_pace},
      {"resign", {"seat"}, 10, false, &Room::on_resign},
      {"sit", {"seat"}, 20, false, &Room::on_sit},
      {"stand", {"seat"}, 10, false, &Room::on_stand},
      {"seat_agent", {"seat", "agent"}, 20, false, &Room::on_seat_agent},
      {"configure", {"settings", "listed", "advice"}, 10, false, &Room::on_configure},
      {"start", {}, 10, false, &Room::on_start},
      {"rematch", {}, 10, false, &Room::on_rematch},
  };
  if (const auto found = std::ranges::find(verbs, type, &Verb::type); found != verbs.end()) {
    return *found;
  }
  std::vector<std::string> types;
  types.reserve(verbs.size());
  for (const Verb& known : verbs) types.push_back(known.type);
  return verbs[require_name("type of message", type, types)];
}

Room::Room(const Services& services, RoomData data, Hooks hooks)
    : services_(services),
      hooks_(std::move(hooks)),
      data_(std::move(data)),
      chat_(services.store.chat(data_.id)),
      notes_(services.store.notes(data_.id)),
      position_at_(services.loop.now()),
      needed_at_(position_at_) {
  const Catalog& catalog = services.site_catalog.catalog();
  if (data_.opening.empty()) {
    rules_ = services.site_catalog.shared(catalog.game(data_.game).rules(data_.chosen));
    return;
  }
  Record opening = read_record(catalog, data_.opening);
  rules_ = opening.rules = services.site_catalog.shared(opening.rules);
  if (data_.phase == Phase::kWaiting) return;
  table_.emplace(std::move(opening), data_.seed, services.store.moves(data_.id));
  if (data_.result && data_.result->fault) table_->forfeit(*data_.result->fault);
}

void Room::open(bool at_once) {
  data_.seats.resize(static_cast<std::size_t>(rules_->seats()));
  for (Holder& holder : data_.seats) {
    if (!holder.agent.empty())
      holder.ceiling = services_.site_catalog.entrant(rules_, holder.agent).ceiling;
  }
  at_once ? start() : save();
}

void Room::resume() {
  if (data_.phase == Phase::kOver) return;
  replace_lost_agents();
  if (table_) renew_agent_pool();
}

std::optional<Milliseconds> Room::idle_since() const {
  if (!visitors_.empty() || !services_.database.on_disk(ticket_)) return {};
  for (const Seat seat : data_.waiting) {
    if (!data_.seats[seat].agent.empty() && data_.pace != Pace::kPaused) return {};
  }
  return needed_at_;
}

void Room::save() {
  data_.waiting = table_ ? table_->waiting() : Seats();
  data_.updated = services_.loop.now();
  services_.store.save(data_);
  touch();
}

void Room::touch() {
  ticket_ = services_.database.ticket();
  needed_at_ = services_.loop.now();
}

void Room::join(const std::shared_ptr<Visitor>& visitor) {
  const auto count = [&](const auto& fits) {
    return static_cast<std::size_t>(std::ranges::count_if(visitors_, fits));
  };
  if (count([&](const auto& other) { return other->token == visitor->token; }) >= kMaxTabs) {
    throw InputError(fmt::format("this room is already open {} times; close a tab", kMaxTabs));
  }
  if (!data_.has_member(visitor->token) &&
      count([&](const auto& other) { return !data_.has_member(other->token); }) >= kMaxObservers) {
    throw InputError(fmt::format("this room already has {} observers", kMaxObservers));
  }
  visitors_.push_back(visitor);
  rename(*visitor, visitor->name);
  tell_chat(*visitor);
  tell_notes(*visitor);
  if (table_) visitor->send(state_json("sync", *visitor));
}

void Room::rename(const Visitor& visitor, const std::string& name) {
  for (const auto& other : visitors_) {
    if (other->token == visitor.token) other->name = name;
  }
  bool changed = false;
  for (Holder& holder : data_.seats) {
    if (holder.token != visitor.token || data_.phase == Phase::kOver || data_.fixed) continue;
    changed |= std::exchange(holder.name, name) != name;
  }
  if (changed) save();
  tell_room();
}

void Room::handle(Visitor& visitor, const Verb& verb, const Json& message) {
  if (data_.fixed && !verb.in_fixed_rooms) throw InputError("that cannot be done in this room");
  (this->*verb.carry_out)(visitor, message);
}

void Room::leave(const Visitor& visitor) {
  std::erase_if(visitors_, [&](const auto& other) { return other.get() == &visitor; });
  needed_at_ = services_.loop.now();
  if (!present(visitor.token)) tell_room();
}

void Room::send_all_away() {
  for (const auto& visitor : std::exchange(visitors_, {})) {
    visitor->refuse("gone", "this room has been deleted");
    visitor->close();
  }
}

bool Room::present(const std::string& token) const {
  return std::ranges::any_of(visitors_, [&](const auto& other) { return other->token == token; });
}

// Players are not left stranded by a host who has gone.
bool Room::is_host(const std::string& token) const {
  return !data_.fixed && (token == data_.host || (data_.has_member(token) && !present(data_.host)));
}

Seat Room::seat_in(const Json& message) const {
  return static_cast<Seat>(
      json_integer(json_field(message, "seat"), "seat", 0, rules_->seats() - 1));
}

Seat Room::own_seat_in(const Visitor& visitor, const Json& message) const {
  const Seat seat = seat_in(message);
  if (!data_.seats_of(visitor.token).contains(seat)) throw InputError("that seat is not yours");
  return seat;
}

void Room::require_member(const Visitor& visitor) const {
  if (!data_.has_member(visitor.token))
    throw InputError("only the host and the players can do that");
}

Json Room::room_json(const std::string& token) const {
  Json seats = Json::array();
  for (const Seat seat : Seats::below(rules_->seats())) {
    const Holder& holder = data_.seats[seat];
    if (holder.empty()) {
      seats.push_back({{"kind", "empty"}});
    } else if (holder.is_person()) {
      seats.push_back({{"kind", "person"},
                       {"name", holder.name},
                       {"you", holder.token == token},
                       {"present", present(holder.token)}});
    } else {
      seats.push_back({{"kind", "agent"},
                       {"name", data_.shown_name(seat)},
                       {"ceiling", holder.ceiling && !data_.fixed},
                       {"yours", holder.token == token}});
    }
  }
  Json observers = Json::array();
  std::set<std::string_view> listed;
  for (const auto& visitor : visitors_) {
    if (data_.seats_of(visitor->token).empty() && listed.insert(visitor->token).second) {
      observers.push_back(visitor->name);
    }
  }
  return {{"id", data_.id},
          {"game", data_.game},
          {"phase", name_of(data_.phase)},
          {"settings", settings_json(rules_->options().settings())},
          {"chosen", settings_json(data_.chosen)},
          {"seats", std::move(seats)},
          {"observers", std::move(observers)},
          {"host", is_host(token)},
          {"listed", data_.listed},
          {"advice", data_.advice},
          {"pace", name_of(data_.pace)},
          {"continued", data_.continued ? Json(*data_.continued) : Json()},
          {"fixed", data_.fixed.has_value()},
          {"rematch", data_.rematch.empty() ? Json() : Json(data_.rematch)}};
}

void Room::tell_room() const {
  const auto text_for = [&](const std::string& token) {
    return message_text({{"type", "room"}, {"room", room_json(token)}});
  };
  std::shared_ptr<const std::string> for_strangers;
  for (const auto& visitor : visitors_) {
    if (data_.has_member(visitor->token)) {
      visitor->send(text_for(visitor->token));
      continue;
    }
    if (!for_strangers) for_strangers = text_for(visitor->token);
    visitor->send(for_strangers);
  }
}

void Room::tell_all(const Json& message) const {
  const auto text = message_text(message);
  for (const auto& visitor : visitors_) visitor->send(text);
}

}  // namespace kibitz::server
