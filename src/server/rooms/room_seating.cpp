#include <fmt/format.h>

#include <algorithm>

#include "server/net/http.hpp"
#include "server/quotas.hpp"
#include "server/rooms/room.hpp"

namespace kibitz::server {

void Room::require_host_before_start(const Visitor& visitor) const {
  if (data_.phase != Phase::kWaiting) throw InputError("the game has already started");
  if (!is_host(visitor.token)) throw InputError("only the host can do that");
}

// In play, `token` has gained or lost a seat, and so has another view.
void Room::seats_changed(const std::string& token) {
  save();
  tell_room();
  if (!table_) return;
  for (const auto& visitor : visitors_) {
    if (visitor->token != token) continue;
    tell_notes(*visitor);
    visitor->send(state_json("sync", *visitor));
  }
  renew_agent_pool();
}

// The site may have been started again without a bot, and a gm: bot cannot join a game under way.
void Room::replace_lost_agents() {
  for (Holder& holder : data_.seats) {
    if (holder.agent.empty()) continue;
    try {
      const Entrant agent = services_.site_catalog.entrant(rules_, holder.agent);
      if (agent.takes_openings || !table_ || table_->steps() == 0) continue;
    } catch (const InputError&) {
      if (data_.fixed) throw InputError("its agent is no longer offered");
    }
    const std::string companion = companion_of(rules_->type());
    services_.log(
        fmt::format("room {}: {} cannot go on, so {} does", data_.id, holder.agent, companion));
    holder.agent = companion;
    holder.ceiling = false;
    save();
  }
}

void Room::on_sit(Visitor& visitor, const Json& message) {
  const Seat seat = seat_in(message);
  Holder& holder = data_.seats[seat];
  if (holder.is_person() && holder.token == visitor.token) return;
  // A stranger taking over in play could be a player who wants a look at their own hand.
  const bool may_sit = data_.phase == Phase::kWaiting
                           ? holder.empty()
                           : data_.phase == Phase::kPlaying && holder.token == visitor.token;
  if (!may_sit) throw InputError("that seat is taken");
  if (!allows_many_seats(*rules_)) {
    for (const Seat old : data_.seats_of(visitor.token)) data_.seats[old] = {};
  }
  holder = {visitor.token, visitor.name};
  seats_changed(visitor.token);
}

void Room::on_stand(Visitor& visitor, const Json& message) {
  Holder& holder = data_.seats[seat_in(message)];
  if (data_.phase != Phase::kWaiting || holder.token != visitor.token) {
    require_host_before_start(visitor);
  }
  holder = {};
  seats_changed(visitor.token);
}

void Room::on_seat_agent(Visitor& visitor, const Json& message) {
  Holder& holder = data_.seats[seat_in(message)];
  const std::string name = line_field(message, "agent", kMaxSpec);
  if (data_.phase == Phase::kWaiting) {
    require_host_before_start(visitor);
  } else {
    require_play();
    require_member(visitor);
    if (!holder.is_person()) throw InputError("an agent already has that seat");
    if (holder.token != visitor.token && present(holder.token)) {
      throw InputError(holder.name + " is still here");
    }
  }
  const Entrant agent = services_.site_catalog.visitors_entrant(rules_, name);
  if (!agent.takes_openings && (table_ || data_.continued)) {
    throw InputError(name + " cannot join a game that is under way");
  }
  if (table_ && agent.ceiling) {
    throw InputError(name + " sees hidden cards, so it can only be seated before the start");
  }
  if (!table_) holder = {};
  holder.agent = name;
  holder.ceiling = agent.ceiling;
  seats_changed(holder.token);
}

void Room::on_configure(Visitor& visitor, const Json& message) {
  require_host_before_start(visitor);
  RoomData changed = data_;
  changed.listed = flag_field(message, "listed", data_.listed);
  changed.advice = flag_field(message, "advice", data_.advice);
  if (message.contains("settings")) {
    if (data_.continued) throw InputError("a game that goes on from a replay keeps its options");
    changed.chosen = services_.site_catalog.settings(rules_->type(), message["settings"]);
    const auto rules = services_.site_catalog.shared(rules_->type().rules(changed.chosen));
    // At a smaller table, people keep a seat for as long as there is one.
    std::vector<Holder>& seats = changed.seats;
    while (std::ssize(seats) > rules->seats()) {
      auto spare = std::ranges::find_if(seats.rbegin(), seats.rend(), &Holder::empty);
      if (spare == seats.rend()) {
        spare = std::ranges::find_if_not(seats.rbegin(), seats.rend(), &Holder::is_person);
      }
      seats.erase(spare == seats.rend() ? seats.end() - 1 : spare.base() - 1);
    }
    seats.resize(static_cast<std::size_t>(rules->seats()));
    for (const Holder& holder : seats) {
      if (!holder.agent.empty()) services_.site_catalog.entrant(rules, holder.agent);
      if (!allows_many_seats(*rules) && changed.seats_of(holder.token).size() > 1) {
        throw InputError(holder.name + " can have only one seat under those options");
      }
    }
    rules_ = rules;
  }
  data_ = std::move(changed);
  save();
  tell_room();
}

void Room::on_start(Visitor& visitor, const Json& /*message*/) {
  if (data_.phase != Phase::kWaiting) throw StaleMessage();
  require_host_before_start(visitor);
  start();
}

void Room::on_rematch(Visitor& visitor, const Json& /*message*/) {
  require_member(visitor);
  if (data_.phase != Phase::kOver) throw InputError("the game is not over yet");
  if (!data_.rematch.empty()) return tell_room();
  RoomData next{.game = data_.game,
                .chosen = data_.chosen,
                .host = data_.host,
                .seats = data_.seats,
                .listed = data_.listed,
                .advice = data_.advice,
                .pace = data_.pace == Pace::kPaused ? Pace::kNormal : data_.pace};
  for (Holder& holder : next.seats) {
    if (present(holder.token)) holder = {holder.token, holder.name};
  }
  if (data_.continued) {
    next.opening = data_.opening;
    next.continued = data_.continued;
  } else if (!rules_->type().info().cooperative) {
    std::ranges::rotate(next.seats, next.seats.begin() + 1);
  }
  data_.rematch = hooks_.open_and_start(std::move(next));
  save();
  tell_room();
}

}  // namespace kibitz::server
