#include "server/rooms/advising.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/json.hpp"
#include "coach/game_json.hpp"
#include "server/net/secrets.hpp"

namespace kibitz::server {

void Advising::on_advise(Visitor& visitor, const Json& message) {
  const Seat seat = room_->own_seat_in(visitor, message);
  room_->require_play();
  if (!room_->data.advice) throw InputError("this room is played without advice");
  if (!room_->table->waiting().contains(seat)) throw StaleMessage();
  if (advising_.insert_or_assign(seat, room_->serial()).second) seek_advice(seat);
}

std::string Advising::adviser() const {
  const RoomData& data = room_->data;
  const auto teammate = std::ranges::find_if_not(data.seats, &Holder::is_person);
  if (data.policy.teammate_advises && teammate != data.seats.end() && !teammate->ceiling) {
    return teammate->agent;
  }
  return companion_of(room_->rules->type());
}

void Advising::seek_advice(Seat seat) {
  const std::string name = adviser();
  const RoomPolicy& policy = room_->data.policy;
  const Seats seats = room_->rules->type().info().shared_control
                          ? room_->data.seats_of(room_->data.seats[seat].token)
                          : Seats::of(seat);
  // Not the seed of the seated agents, or the advice would foretell an opponent's choice.
  const auto seated = std::make_shared<SeatedAgent>(
      room_->services.site_catalog.entrant(room_->rules, name), seats, room_->table->match(),
      SeatedAgent::Seeds{room_->data.seed, derive_seed(room_->data.agent_seed, kMaxSeats)},
      nullptr);
  const Milliseconds due = room_->services.loop.now() + policy.steady_pace.value_or(Milliseconds());
  room_->services.workers.run(
      room_->data.id + " advice", Workers::Lane::kAwaited,
      [services = room_->services, weak = weak_from_this(), seated,
       steps = room_->table->match().steps(), seat, asked = room_->serial(),
       shown = policy.agent_alias.empty() ? name : policy.agent_alias, due] {
        if (services.workers.stopping()) return;
        const AgentAnswer answer = seated->think(steps, seat, true).value_or(AgentAnswer());
        const auto tell = [=] {
          if (const auto self = weak.lock()) self->tell_advice(seat, asked, shown, answer);
        };
        services.loop.post(
            [services, due, tell] { services.loop.after(due - services.loop.now(), tell); });
      });
}

void Advising::tell_advice(Seat seat, std::int64_t asked, const std::string& agent,
                           const AgentAnswer& answer) {
  const bool may_move =
      room_->table->waiting().contains(seat) && room_->data.seats[seat].is_person();
  if (may_move && asked != room_->serial() && advising_[seat] == room_->serial())
    return seek_advice(seat);
  advising_.erase(seat);
  if (!may_move || asked != room_->serial()) return;
  if (answer.fault) {
    room_->services.log(
        fmt::format("room {}: the adviser failed: {}", room_->data.id, answer.fault->detail));
  }
  if (room_->data.policy.steady_pace && !answer.choices.empty()) {
    const Advice& best = answer.choices[0];
    room_->hooks.spoken(room_->data, {room_->table->steps(), room_->rules->move_text(best.line[0]),
                                      best.reason, true});
  }
  for (const Visitor* visitor : audience_->tabs_of(room_->data.seats[seat].token)) {
    if (answer.choices.empty()) {
      visitor->refuse("refused", "the agent has no advice here");
      continue;
    }
    visitor->send(Json{{"type", "advice"},
                       {"serial", asked},
                       {"seat", seat},
                       {"agent", agent},
                       {"choices", choices_json(*room_->rules, answer.choices)}});
  }
}

}  // namespace kibitz::server
