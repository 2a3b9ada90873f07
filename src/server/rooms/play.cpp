#include "server/rooms/play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <exception>
#include <limits>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "server/quotas.hpp"

namespace kibitz::server {

Play::Play(RoomState& room, const Audience& audience, Talk& talk)
    : room_(&room), audience_(&audience), talk_(&talk), position_at_(room.services.loop.now()) {}

void Play::require_serial(const Json& message) const {
  room_->require_play();
  const std::int64_t quoted = json_integer(json_field(message, "serial"), "serial", 0,
                                           std::numeric_limits<std::int32_t>::max());
  if (quoted != room_->serial()) throw StaleMessage();
}

void Play::start() {
  const std::string companion = companion_of(room_->rules->type());
  for (const Holder& holder : room_->data.seats) {
    if (!holder.is_person())
      room_->services.site_catalog.entrant(room_->rules, holder.empty() ? companion : holder.agent);
  }
  Record opening = room_->data.opening.empty()
                       ? Record{room_->rules, std::vector<std::string>(room_->data.seats.size()),
                                room_->rules->start(room_->data.seed)->history()}
                       : read_record(room_->services.site_catalog.catalog(), room_->data.opening);
  opening.rules = room_->rules;
  for (Holder& holder : room_->data.seats) {
    if (holder.empty()) holder.agent = companion;
  }
  room_->data.opening = write_record(opening);
  const std::vector<std::string> earlier_players = opening.players;
  room_->table.emplace(std::move(opening), room_->data.seed, std::span<const StoredMove>());
  for (const Seat seat : Seats::below(room_->table->steps() > 0 ? room_->rules->seats() : 0)) {
    if (earlier_players[seat] != room_->data.shown_name(seat)) {
      room_->note_handover(seat, earlier_players[seat]);
    }
  }
  room_->data.phase = Phase::kPlaying;
  position_at_ = room_->services.loop.now();
  if (room_->table->waiting().empty()) {
    finish();
  } else {
    room_->save();
    renew_agent_pool();
  }
  audience_->tell_room();
  audience_->tell_state("sync");
}

void Play::renew_agent_pool() {
  agent_pool_ = std::make_shared<AgentPool>(
      room_->services, room_->data, *room_->table, [this](Seat seat, const AgentAnswer& answer) {
        // A fault in one game must not end the others.
        try {
          play_for_agent(seat, answer);
        } catch (const std::exception& error) {
          room_->services.log(fmt::format("room {}: {}", room_->data.id, error.what()));
        }
      });
  agent_pool_->prompt(!audience_->empty());
  watch_interrupt();
}

std::optional<Milliseconds> Play::interrupt_deadline(Seat seat) const {
  const Holder& asked = room_->data.seats[seat];
  const auto held_up = [&](const Holder& other) {
    return other.is_person() && other.token != asked.token && audience_->present(other.token);
  };
  if (!asked.is_person() || std::ranges::none_of(room_->data.seats, held_up)) return {};
  const std::optional<Milliseconds> heard = audience_->last_heard(asked.token);
  if (!heard || !room_->table->pass_for(seat)) return {};
  const Milliseconds deadline = *heard + kInterruptPatience;
  return audience_->present(asked.token) ? std::max(deadline, position_at_ + kTimeToAnswer)
                                         : deadline;
}

void Play::watch_interrupt() {
  deadline_.reset();
  if (!room_->table || room_->table->waiting().size() != 1) return;
  const Seat seat = room_->table->waiting().first();
  const std::optional<Milliseconds> deadline = interrupt_deadline(seat);
  if (!deadline) return;
  deadline_ = std::make_shared<Milliseconds>(*deadline);
  const Milliseconds wait = std::max(*deadline - room_->services.loop.now(), Milliseconds(0));
  room_->services.loop.after(wait, [this, seat, weak = std::weak_ptr(deadline_)] {
    const auto set_for = weak.lock();
    if (!set_for) return;
    // A ping since then has put the deadline off.
    if (interrupt_deadline(seat) != *set_for) return watch_interrupt();
    try {
      play(seat, *room_->table->pass_for(seat));
    } catch (const std::exception& error) {
      room_->services.log(fmt::format("room {}: {}", room_->data.id, error.what()));
    }
  });
}

void Play::play(Seat seat, Action action) {
  StoredMove move = room_->table->choose(seat, action);
  move.made_at = room_->services.loop.now();
  move.thinking_time = move.made_at - position_at_;
  room_->services.store.add_move(room_->data.id, move);
  const bool stepped = room_->table->steps() > move.step;
  if (stepped) position_at_ = move.made_at;
  if (room_->table->steps() >= kMaxSteps && room_->table->waiting().any()) {
    room_->table->forfeit({Seats::below(room_->rules->seats()), "too long",
                           fmt::format("a game on the site has at most {} steps", kMaxSteps)});
  }
  if (room_->table->waiting().empty()) {
    finish();
    audience_->tell_state("step");
    return audience_->tell_room();
  }
  room_->data.waiting = room_->table->waiting();
  room_->data.updated = move.made_at;
  room_->services.store.save_turn(room_->data);
  room_->touch();
  audience_->tell_state(stepped ? "step" : "commit");
  watch_interrupt();
  if (std::ranges::all_of(room_->data.seats, &Holder::is_person)) return;
  if (stepped) agent_pool_->stepped(!room_->table->match().last_events({}).empty());
  agent_pool_->prompt(!audience_->empty());
}

void Play::play_for_agent(Seat seat, const AgentAnswer& answer) {
  if (const auto& fault = answer.fault) {
    // The detail may quote the operator's command, so only the log has it.
    room_->services.log(fmt::format("room {}: {} forfeits ({}): {}", room_->data.id,
                                    room_->data.seats[seat].agent, fault->cause, fault->detail));
    return end_early({fault->seats, fault->cause, ""});
  }
  const Advice& choice = answer.choices[0];
  talk_->say_for_agent(seat, choice.reason);
  if (const RoomPolicy& policy = room_->data.policy; policy.steady_pace) {
    const Milliseconds due =
        position_at_ + policy.time_for_move(room_->table->would_show(seat, choice.line[0]));
    room_->hooks.spoken(
        room_->data, {room_->table->steps(), room_->rules->move_text(choice.line[0]), choice.reason,
                      false, room_->services.loop.now() - due});
  }
  play(seat, choice.line[0]);
}

void Play::end_early(Fault fault) {
  room_->table->forfeit(std::move(fault));
  finish();
  audience_->tell_state("end");
  audience_->tell_room();
}

void Play::finish() {
  room_->data.phase = Phase::kOver;
  room_->data.result = room_->table->result();
  room_->save();
  agent_pool_.reset();
  deadline_.reset();
  Record record = room_->table->record();
  record.players = player_names(room_->data);
  room_->hooks.finished(room_->data, record);
}

void Play::on_move(Visitor& visitor, const Json& message) {
  const Seat seat = room_->own_seat_in(visitor, message);
  const std::string text = json_string(json_field(message, "move"), "move");
  require_serial(message);
  if (!room_->table->match().to_act().contains(seat))
    throw InputError("it is not that seat's turn");
  if (!room_->table->waiting().contains(seat)) throw StaleMessage();
  play(seat, room_->table->legal_move(seat, text));
}

void Play::on_undo(Visitor& visitor, const Json& message) {
  require_serial(message);
  const std::optional<std::size_t> point =
      room_->table->undo_point(room_->data.seats_of(visitor.token), room_->data.agent_seats());
  if (!point || !room_->data.policy.undo) {
    throw InputError("you have no move that can be taken back");
  }
  room_->data.undone += static_cast<std::int64_t>(room_->table->steps() - *point) + 1;
  room_->table->go_back(*point);
  position_at_ = room_->services.loop.now();
  room_->services.store.drop_moves(room_->data.id, *point);
  bool moved_handover = false;
  for (Handover& handover : room_->data.handovers) {
    moved_handover |= handover.step > *point;
    handover.step = std::min(handover.step, *point);
  }
  room_->save();
  if (moved_handover) audience_->tell_room();
  audience_->tell_state("undo");
  renew_agent_pool();
}

void Play::on_resign(Visitor& visitor, const Json& message) {
  const Seat seat = room_->own_seat_in(visitor, message);
  room_->require_play();
  end_early({Seats::of(seat), "resigned", ""});
}

void Play::on_pace(Visitor& visitor, const Json& message) {
  room_->require_member(visitor);
  room_->data.pace = pace_named(json_string(json_field(message, "pace"), "pace"));
  room_->save();
  audience_->tell_room();
  if (agent_pool_) agent_pool_->prompt(true);
}

}  // namespace kibitz::server
