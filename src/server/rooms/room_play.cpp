#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>

#include "coach/game_json.hpp"
#include "server/net/http.hpp"
#include "server/net/secrets.hpp"
#include "server/quotas.hpp"
#include "server/rooms/room.hpp"

namespace kibitz::server {

// It never repeats, so a move that arrives late cannot land in a position reached by undoing.
std::int64_t Room::serial() const {
  return data_.undone + static_cast<std::int64_t>(table_->steps());
}

void Room::require_play() const {
  if (data_.phase == Phase::kWaiting) throw InputError("the game has not started yet");
  if (data_.phase == Phase::kOver) throw StaleMessage();
}

void Room::require_serial(const Json& message) const {
  require_play();
  const std::int64_t quoted = json_integer(json_field(message, "serial"), "serial", 0,
                                           std::numeric_limits<std::int32_t>::max());
  if (quoted != serial()) throw StaleMessage();
}

void Room::start() {
  const std::string companion = companion_of(rules_->type());
  for (const Holder& holder : data_.seats) {
    if (!holder.is_person())
      services_.site_catalog.entrant(rules_, holder.empty() ? companion : holder.agent);
  }
  Record opening = data_.opening.empty()
                       ? Record{rules_, std::vector<std::string>(data_.seats.size()),
                                rules_->start(data_.seed)->history()}
                       : read_record(services_.site_catalog.catalog(), data_.opening);
  opening.rules = rules_;
  for (Holder& holder : data_.seats) {
    if (holder.empty()) holder.agent = companion;
  }
  data_.opening = write_record(opening);
  table_.emplace(std::move(opening), data_.seed, std::span<const StoredMove>());
  data_.phase = Phase::kPlaying;
  position_at_ = services_.loop.now();
  if (table_->waiting().empty()) {
    finish();
  } else {
    save();
    renew_agent_pool();
  }
  tell_room();
  tell_state("sync");
}

void Room::renew_agent_pool() {
  agent_pool_ = std::make_shared<AgentPool>(
      services_, data_, *table_, [this](Seat seat, const AgentAnswer& answer) {
        // A fault in one game must not end the others.
        try {
          play_for_agent(seat, answer);
        } catch (const std::exception& error) {
          services_.log(fmt::format("room {}: {}", data_.id, error.what()));
        }
      });
  agent_pool_->prompt(!visitors_.empty());
}

void Room::play(Seat seat, Action action) {
  StoredMove move = table_->choose(seat, action);
  move.made_at = services_.loop.now();
  move.thinking_time = move.made_at - position_at_;
  services_.store.add_move(data_.id, move);
  const bool stepped = table_->steps() > move.step;
  if (stepped) position_at_ = move.made_at;
  if (table_->steps() >= kMaxSteps && table_->waiting().any()) {
    table_->forfeit({Seats::below(rules_->seats()), "too long",
                     fmt::format("a game on the site has at most {} steps", kMaxSteps)});
  }
  if (table_->waiting().empty()) {
    finish();
    tell_state("step");
    return tell_room();
  }
  data_.waiting = table_->waiting();
  data_.updated = move.made_at;
  services_.store.save_turn(data_);
  touch();
  tell_state(stepped ? "step" : "commit");
  if (std::ranges::all_of(data_.seats, &Holder::is_person)) return;
  if (stepped) agent_pool_->stepped(!table_->match().last_events({}).empty());
  agent_pool_->prompt(!visitors_.empty());
}

void Room::play_for_agent(Seat seat, const AgentAnswer& answer) {
  if (const auto& fault = answer.fault) {
    // The detail may quote the operator's command, so only the log has it.
    services_.log(fmt::format("room {}: {} forfeits ({}): {}", data_.id, data_.seats[seat].agent,
                              fault->cause, fault->detail));
    return end_early({fault->seats, fault->cause, ""});
  }
  const Advice& choice = answer.choices[0];
  if (!choice.reason.empty() && (chat_.empty() || chat_.back().text != choice.reason)) {
    say({data_.shown_name(seat), seat, choice.reason, services_.loop.now()});
  }
  if (data_.fixed) {
    const Milliseconds pace = data_.fixed->pace_of(table_->would_show(seat, choice.line[0]));
    hooks_.uttered(data_, {table_->steps(), rules_->move_text(choice.line[0]), choice.reason, false,
                           services_.loop.now() - position_at_ - pace});
  }
  play(seat, choice.line[0]);
}

void Room::end_early(Fault fault) {
  table_->forfeit(std::move(fault));
  finish();
  tell_state("end");
  tell_room();
}

void Room::finish() {
  data_.phase = Phase::kOver;
  data_.result = table_->result();
  save();
  agent_pool_.reset();
  Record record = table_->record();
  record.players = player_names(data_);
  hooks_.finished(data_, record);
}

Json Room::state_json(std::string_view cause, const Visitor& visitor) const {
  const Seats viewers = data_.seats_of(visitor.token);
  Json state = {{"type", "state"},
                {"cause", cause},
                {"from", table_->steps()},
                {"log", Json::array()},
                {"position", nullptr}};
  if (cause == "sync") {
    state["from"] = 0;
    state["log"] = table_->log(viewers);
  } else if (cause == "step") {
    state["from"] = table_->steps() - 1;
    state["log"].push_back(table_->last_entry(viewers));
  }
  Json& position = state["position"] = table_->position({viewers, visitor.wants_text});
  position["serial"] = serial();
  if (data_.fixed && !data_.fixed->undo) position["may_undo"] = false;
  return state;
}

void Room::tell_state(std::string_view cause) const {
  std::map<std::pair<std::uint8_t, bool>, std::shared_ptr<const std::string>> by_view;
  for (const auto& visitor : visitors_) {
    auto& text = by_view[{data_.seats_of(visitor->token).word(), visitor->wants_text}];
    if (!text) text = message_text(state_json(cause, *visitor));
    visitor->send(text);
  }
}

void Room::on_move(Visitor& visitor, const Json& message) {
  const Seat seat = own_seat_in(visitor, message);
  const std::string text = json_string(json_field(message, "move"), "move");
  require_serial(message);
  if (!table_->match().to_act().contains(seat)) throw InputError("it is not that seat's turn");
  if (!table_->waiting().contains(seat)) throw StaleMessage();
  play(seat, table_->legal_move(seat, text));
}

void Room::on_undo(Visitor& visitor, const Json& message) {
  require_serial(message);
  const std::optional<std::size_t> point = table_->undo_point(data_.seats_of(visitor.token));
  if (!point || (data_.fixed && !data_.fixed->undo)) {
    throw InputError("you have no move that can be taken back");
  }
  data_.undone += static_cast<std::int64_t>(table_->steps() - *point) + 1;
  table_->go_back(*point);
  position_at_ = services_.loop.now();
  services_.store.drop_moves(data_.id, *point);
  save();
  tell_state("undo");
  renew_agent_pool();
}

void Room::on_resign(Visitor& visitor, const Json& message) {
  const Seat seat = own_seat_in(visitor, message);
  require_play();
  end_early({Seats::of(seat), "resigned", ""});
}

void Room::on_pace(Visitor& visitor, const Json& message) {
  require_member(visitor);
  data_.pace = pace_named(json_string(json_field(message, "pace"), "pace"));
  save();
  tell_room();
  if (agent_pool_) agent_pool_->prompt(true);
}

void Room::on_advise(Visitor& visitor, const Json& message) {
  const Seat seat = own_seat_in(visitor, message);
  require_play();
  if (!data_.advice) throw InputError("this room is played without advice");
  if (!table_->waiting().contains(seat)) throw StaleMessage();
  if (advising_.insert_or_assign(seat, serial()).second) seek_advice(seat);
}

void Room::seek_advice(Seat seat) {
  std::string name = companion_of(rules_->type());
  const auto teammate = std::ranges::find_if_not(data_.seats, &Holder::is_person);
  if (data_.fixed && teammate != data_.seats.end() && !teammate->ceiling) name = teammate->agent;
  const Seats seats = rules_->type().info().shared_control ? data_.seats_of(data_.seats[seat].token)
                                                           : Seats::of(seat);
  // Not the seed of the seated agents, or the advice would foretell an opponent's choice.
  const auto seated = std::make_shared<SeatedAgent>(
      services_.site_catalog.entrant(rules_, name), seats, table_->match(),
      SeatedAgent::Seeds{data_.seed, secret_seed()}, nullptr);
  const Milliseconds due =
      services_.loop.now() + (data_.fixed ? data_.fixed->pace : Milliseconds());
  services_.workers.run(
      data_.id + " advice", Workers::Lane::kAwaited,
      [services = services_, weak = weak_from_this(), seated, steps = table_->match().steps(), seat,
       asked = serial(), shown = data_.fixed ? data_.fixed->agent_name : name, due] {
        if (services.workers.stopping()) return;
        const AgentAnswer answer = seated->think(steps, seat, true).value_or(AgentAnswer());
        const auto tell = [=] {
          if (const auto self = weak.lock()) self->tell_advice(seat, asked, shown, answer);
        };
        services.loop.post(
            [services, due, tell] { services.loop.after(due - services.loop.now(), tell); });
      });
}

void Room::tell_advice(Seat seat, std::int64_t asked, const std::string& agent,
                       const AgentAnswer& answer) {
  const bool may_move = table_->waiting().contains(seat) && data_.seats[seat].is_person();
  if (may_move && asked != serial() && advising_[seat] == serial()) return seek_advice(seat);
  advising_.erase(seat);
  if (!may_move || asked != serial()) return;
  if (answer.fault) {
    services_.log(fmt::format("room {}: the adviser failed: {}", data_.id, answer.fault->detail));
  }
  if (data_.fixed && !answer.choices.empty()) {
    const Advice& best = answer.choices[0];
    hooks_.uttered(data_, {table_->steps(), rules_->move_text(best.line[0]), best.reason, true});
  }
  for (const auto& visitor : visitors_) {
    if (visitor->token != data_.seats[seat].token) continue;
    if (answer.choices.empty()) {
      visitor->refuse("refused", "the agent has no advice here");
      continue;
    }
    visitor->send(Json{{"type", "advice"},
                       {"serial", asked},
                       {"seat", seat},
                       {"agent", agent},
                       {"choices", choices_json(*rules_, answer.choices)}});
  }
}

}  // namespace kibitz::server
