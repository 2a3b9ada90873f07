#include "server/rooms/advising.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/json.hpp"
#include "coach/adviser.hpp"
#include "coach/coach_json.hpp"
#include "coach/game_json.hpp"
#include "server/store/advice_store.hpp"

namespace kibitz::server {

void Advising::on_advise(Visitor& visitor, const Json& message) {
  const Seat seat = room_->own_seat_in(visitor, message);
  room_->require_play();
  if (!room_->data.advice) throw InputError("this room is played without advice");
  if (!room_->table->waiting().contains(seat)) throw StaleMessage();
  if (plans_turns()) return seek_plans(visitor.token, visitor.wants_text, seat, message);
  if (message.contains("line")) throw InputError("moves cannot be tried in this room");
  if (advising_.insert_or_assign(seat, room_->serial()).second) seek_advice(seat);
}

// A study's participants hear from their teammate, and from nobody else.
bool Advising::plans_turns() const {
  const RoomPolicy& policy = room_->data.policy;
  return room_->rules->type().extension<TurnAdviser>() != nullptr && !policy.teammate_advises &&
         !policy.steady_pace;
}

void Advising::seek_plans(const std::string& token, bool text, Seat seat, const Json& request) {
  if (!planning_.try_emplace(seat).second) {
    planning_[seat] = [=, this, asked = room_->serial()] {
      if (asked == room_->serial()) seek_plans(token, text, seat, request);
    };
    return;
  }
  const Seats seats = room_->data.seats_of(token);
  const bool may_undo = room_->table->undo_point(seats, room_->data.agent_seats()).has_value();
  const Asker asker{seats, room_->data.policy.undo && may_undo};
  const std::shared_ptr<const Match> world = imagined(room_->table->match(), seats);
  room_->services.workers.run(
      room_->data.id + " advice", Workers::Lane::kAwaited,
      [=, services = room_->services, weak = weak_from_this(), asked = room_->serial()] {
        if (services.workers.stopping()) return;
        Json message = {{"type", "advice"},
                        {"serial", asked},
                        {"seat", seat},
                        {"agent", "best"},
                        {"choices", Json::array()}};
        try {
          if (request.contains("line") || request.contains("plans")) {
            message.update(plans_json(*world, asker, request, text));
          } else {
            message["choices"] = choices_json(world->rules(), planned_choices(*world, seats));
          }
        } catch (const std::exception& error) {
          message = {{"type", "error"}, {"code", "refused"}, {"message", error.what()}};
        }
        services.loop.post([=] {
          if (const auto self = weak.lock()) self->tell_plans(seat, token, message);
        });
      });
}

void Advising::tell_plans(Seat seat, const std::string& token, const Json& message) {
  for (const Visitor* visitor : audience_->tabs_of(token)) visitor->send(message);
  if (const std::function<void()> next = planning_.extract(seat).mapped()) next();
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
  if (!room_->data.policy.hidden && !answer.choices.empty()) {
    add_advised_move(
        room_->services.database, room_->data.id,
        {room_->table->steps(), seat, room_->rules->move_text(answer.choices[0].line[0])});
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
