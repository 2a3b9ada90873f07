#include "server/rooms/seating.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "server/net/http.hpp"
#include "server/quotas.hpp"

namespace kibitz::server {

void Seating::lay_out() {
  room_->data.seats.resize(static_cast<std::size_t>(room_->rules->seats()));
  for (Holder& holder : room_->data.seats) {
    if (!holder.agent.empty())
      holder.ceiling = room_->services.site_catalog.entrant(room_->rules, holder.agent).ceiling;
  }
}

void Seating::rename(const std::string& token, const std::string& name) {
  if (room_->data.phase == Phase::kOver || room_->data.policy.locked) return;
  bool changed = false;
  for (const Seat seat : Seats::below(room_->rules->seats())) {
    Holder& holder = room_->data.seats[seat];
    if (holder.token != token || holder.name == name) continue;
    for (Handover& handover : room_->data.handovers) {
      // Earlier ones are among the players of a replay.
      if (handover.seat != seat || handover.step < room_->data.continued.value_or(0)) continue;
      if (handover.from == holder.name) handover.from = name;
      if (handover.to == holder.name) handover.to = name;
    }
    holder.name = name;
    changed = true;
  }
  if (changed) room_->save();
}

void Seating::require_host_before_start(const std::string& token) const {
  if (room_->data.phase != Phase::kWaiting) throw InputError("the game has already started");
  if (!audience_->is_host(token)) throw InputError("only the host can do that");
}

// In play, `token` has gained or lost a seat, and so has another view.
void Seating::seats_changed(const std::string& token) {
  room_->save();
  audience_->tell_room();
  if (!room_->table) return;
  for (const Visitor* visitor : audience_->tabs_of(token)) {
    talk_->tell_notes(*visitor);
    audience_->tell_whole_game(*visitor);
  }
  play_->renew_agent_pool();
}

// The site may have been started again without a bot, and a gm: bot cannot join a game under way.
void Seating::replace_lost_agents() {
  for (const Seat seat : Seats::below(room_->rules->seats())) {
    Holder& holder = room_->data.seats[seat];
    if (holder.agent.empty()) continue;
    try {
      const Entrant agent = room_->services.site_catalog.entrant(room_->rules, holder.agent);
      if (agent.takes_openings || !room_->table || room_->table->steps() == 0) continue;
    } catch (const InputError&) {
      if (room_->data.policy.keeps_agents) throw InputError("its agent is no longer offered");
    }
    const std::string companion = companion_of(room_->rules->type());
    room_->services.log(fmt::format("room {}: {} cannot go on, so {} does", room_->data.id,
                                    holder.agent, companion));
    const std::string lost = room_->data.shown_name(seat);
    holder.agent = companion;
    holder.ceiling = false;
    if (room_->table) room_->note_handover(seat, lost);
    room_->save();
  }
}

void Seating::on_sit(Visitor& visitor, const Json& message) {
  const Seat seat = room_->seat_in(message);
  Holder& holder = room_->data.seats[seat];
  if (holder.is_person() && holder.token == visitor.token) return;
  // A stranger taking over in play could be a player who wants a look at their own hand.
  const bool may_sit = room_->data.phase == Phase::kWaiting
                           ? holder.empty()
                           : room_->data.phase == Phase::kPlaying && holder.token == visitor.token;
  if (!may_sit) throw InputError("that seat is taken");
  if (!allows_many_seats(*room_->rules)) {
    for (const Seat old : room_->data.seats_of(visitor.token)) room_->data.seats[old] = {};
  }
  const std::string before =
      holder_at(room_->data.handovers, seat, kMaxSteps + 1, player_names(room_->data)[seat]);
  holder = {visitor.token, visitor.name};
  if (room_->table) room_->note_handover(seat, before);
  seats_changed(visitor.token);
}

void Seating::on_stand(Visitor& visitor, const Json& message) {
  Holder& holder = room_->data.seats[room_->seat_in(message)];
  if (room_->data.phase != Phase::kWaiting || holder.token != visitor.token) {
    require_host_before_start(visitor.token);
  }
  holder = {};
  seats_changed(visitor.token);
}

Entrant Seating::fit_agent(const std::string& name) const {
  Entrant agent = room_->services.site_catalog.visitors_entrant(room_->rules, name);
  if (!agent.takes_openings && (room_->table || room_->data.continued)) {
    throw InputError(name + " cannot join a game that is under way");
  }
  if (room_->table && agent.ceiling) {
    throw InputError(name + " sees hidden cards, so it can only be seated before the start");
  }
  return agent;
}

std::vector<std::string> Seating::fit_agents() const {
  std::vector<std::string> names = room_->services.site_catalog.agent_names(room_->rules->type());
  std::erase_if(names, [&](const std::string& name) {
    try {
      (void)fit_agent(name);
      return false;
    } catch (const InputError&) {
      return true;
    }
  });
  return names;
}

// Whoever could choose another player's stand-in could choose a weak one.
std::string Seating::stand_in(const Visitor& visitor, const Holder& holder,
                              const Json& message) const {
  room_->require_play();
  room_->require_member(visitor);
  if (!holder.is_person()) throw InputError("an agent already has that seat");
  const std::string usual = companion_of(room_->rules->type());
  std::string named = message.contains("agent") ? line_field(message, "agent", kMaxSpec) : usual;
  if (holder.token == visitor.token) return named;
  if (audience_->present(holder.token)) throw InputError(holder.name + " is still here");
  if (!audience_->gone(holder.token)) {
    throw InputError(fmt::format(
        "{} has only just left; a seat is kept for {} seconds", holder.name,
        std::chrono::duration_cast<std::chrono::seconds>(room_->services.grace).count()));
  }
  if (named != usual) {
    throw InputError(
        fmt::format("only {} can choose the agent; for anyone else it is {}", holder.name, usual));
  }
  return named;
}

void Seating::on_seat_agent(Visitor& visitor, const Json& message) {
  const Seat seat = room_->seat_in(message);
  Holder& holder = room_->data.seats[seat];
  const bool started = room_->data.phase != Phase::kWaiting;
  if (!started) require_host_before_start(visitor.token);
  const std::string name =
      started ? stand_in(visitor, holder, message) : line_field(message, "agent", kMaxSpec);
  const bool ceiling = fit_agent(name).ceiling;
  if (!started) holder = {};
  holder.agent = name;
  holder.ceiling = ceiling;
  if (started) room_->note_handover(seat, holder.name);
  seats_changed(holder.token);
}

void Seating::change_options(RoomData changed) {
  if (changed.continued) throw InputError("a game that goes on from a replay keeps its options");
  SiteCatalog& site_catalog = room_->services.site_catalog;
  const auto rules = site_catalog.shared(room_->rules->type().rules(changed.chosen));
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
    if (!holder.agent.empty()) site_catalog.entrant(rules, holder.agent);
    if (!allows_many_seats(*rules) && changed.seats_of(holder.token).size() > 1) {
      throw InputError(holder.name + " can have only one seat under those options");
    }
  }
  room_->rules = rules;
  room_->data = std::move(changed);
}

void Seating::on_configure(Visitor& visitor, const Json& message) {
  require_host_before_start(visitor.token);
  RoomData changed = room_->data;
  changed.listed = flag_field(message, "listed", room_->data.listed);
  changed.advice = flag_field(message, "advice", room_->data.advice);
  changed.policy.explains_hints = flag_field(message, "meanings", changed.policy.explains_hints);
  if (message.contains("settings")) {
    changed.chosen = room_->services.site_catalog.settings(room_->rules->type(),
                                                           message["settings"], room_->data.chosen);
    change_options(std::move(changed));
  } else {
    room_->data = std::move(changed);
  }
  room_->save();
  audience_->tell_room();
}

void Seating::use_map(const std::string& token, const std::string& name, std::string_view bytes) {
  require_host_before_start(token);
  Setting map = room_->services.site_catalog.uploaded_map(room_->rules->type(), name, bytes);
  RoomData changed = room_->data;
  std::erase_if(changed.chosen, [&](const Setting& old) { return old.key == map.key; });
  changed.chosen.push_back(std::move(map));
  change_options(std::move(changed));
  room_->save();
  audience_->tell_room();
}

void Seating::on_start(Visitor& visitor, const Json& /*message*/) {
  if (room_->data.phase != Phase::kWaiting) throw StaleMessage();
  require_host_before_start(visitor.token);
  play_->start();
}

void Seating::on_rematch(Visitor& visitor, const Json& message) {
  room_->require_member(visitor);
  if (room_->data.phase != Phase::kOver) throw InputError("the game is not over yet");
  if (!room_->data.rematch.empty()) return audience_->tell_room();
  RoomData next{.game = room_->data.game,
                .chosen = room_->data.chosen,
                .host = room_->data.host,
                .seats = room_->data.seats,
                .listed = room_->data.listed,
                .advice = room_->data.advice,
                .pace = room_->data.pace == Pace::kPaused ? Pace::kNormal : room_->data.pace,
                .policy = room_->data.policy};
  for (const Seat seat : room_->data.agent_seats()) {
    next.seats[seat].memory = memory_for_rematch(room_->services, room_->data, *room_->table, seat);
  }
  // A player may be looking at the replay, so even one who is away gets the seat back.
  for (Holder& holder : next.seats) {
    if (!holder.token.empty()) holder = {holder.token, holder.name};
  }
  const bool same_start = flag_field(message, "same_start", false) && room_->data.continued;
  if (same_start) {
    next.opening = room_->data.opening;
    next.continued = room_->data.continued;
    next.handovers = room_->data.handovers;
    std::erase_if(next.handovers, [&](const Handover& own) { return own.step >= *next.continued; });
  } else {
    if (room_->data.continued) next.chosen = room_->rules->options().settings();
    if (!room_->rules->type().info().cooperative) {
      std::ranges::rotate(next.seats, next.seats.begin() + 1);
    }
  }
  room_->data.rematch = room_->hooks.open_and_start(std::move(next));
  room_->data.rematch_same_start = same_start;
  room_->save();
  audience_->tell_room();
}

}  // namespace kibitz::server
