#include "server/rooms/room.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace kibitz::server {

const Room::Verb& Room::verb(std::string_view type) {
  const auto to = [](auto part, auto handler) {
    return [=](Room& room, Visitor& visitor, const Json& message) {
      ((room.*part).*handler)(visitor, message);
    };
  };
  static const std::vector<Verb> verbs = {
      {"move", {"serial", "seat", "move"}, 1, true, to(&Room::play_, &Play::on_move)},
      {"undo", {"serial"}, 5, true, to(&Room::play_, &Play::on_undo)},
      {"advise",
       {"seat", "plans", "line", "judge"},
       10,
       true,
       [](Room& room, Visitor& visitor, const Json& message) {
         room.advising_->on_advise(visitor, message);
       }},
      {"note", {"seat", "key", "text"}, 2, true, to(&Room::talk_, &Talk::on_note)},
      {"point", {"place"}, 5, false, to(&Room::talk_, &Talk::on_point)},
      {"chat", {"text"}, 25, false, to(&Room::talk_, &Talk::on_chat)},
      {"pace", {"pace"}, 10, false, to(&Room::play_, &Play::on_pace)},
      {"resign", {"seat"}, 10, false, to(&Room::play_, &Play::on_resign)},
      {"sit", {"seat"}, 20, false, to(&Room::seating_, &Seating::on_sit)},
      {"stand", {"seat"}, 10, false, to(&Room::seating_, &Seating::on_stand)},
      {"seat_agent", {"seat", "agent"}, 20, false, to(&Room::seating_, &Seating::on_seat_agent)},
      {"configure",
       {"settings", "listed", "advice", "meanings"},
       10,
       false,
       to(&Room::seating_, &Seating::on_configure)},
      {"start", {}, 10, false, to(&Room::seating_, &Seating::on_start)},
      {"rematch", {"same_start"}, 10, false, to(&Room::seating_, &Seating::on_rematch)},
  };
  if (const auto found = std::ranges::find(verbs, type, &Verb::type); found != verbs.end()) {
    return *found;
  }
  std::vector<std::string> types;
  types.reserve(verbs.size());
  for (const Verb& known : verbs) types.push_back(known.type);
  return verbs[require_name("type of message", type, types)];
}

Room::Room(const Services& services, RoomData data, RoomHooks hooks)
    : state_(services, std::move(data), std::move(hooks)),
      audience_(state_),
      receipts_(state_),
      talk_(state_, audience_),
      play_(state_, audience_, talk_),
      seating_(state_, audience_, talk_, play_),
      advising_(std::make_shared<Advising>(state_, audience_)) {}

void Room::open(bool at_once) {
  seating_.lay_out();
  at_once ? play_.start() : state_.save();
  await_grace();
}

void Room::resume() {
  if (data().phase == Phase::kOver) return;
  await_grace();
  seating_.replace_lost_agents();
  if (state_.table) play_.renew_agent_pool();
}

std::optional<Milliseconds> Room::idle_since() const {
  if (!audience_.empty()) return {};
  for (const Seat seat : data().waiting) {
    if (!data().seats[seat].agent.empty() && data().pace != Pace::kPaused) return {};
  }
  return state_.needed_at();
}

void Room::join(const std::shared_ptr<Visitor>& visitor) {
  audience_.add(visitor);
  rename(*visitor, visitor->name);
  talk_.tell_chat(*visitor);
  talk_.tell_notes(*visitor);
  if (state_.table) audience_.tell_whole_game(*visitor);
  play_.watch_interrupt();
}

void Room::rename(const Visitor& visitor, const std::string& name) {
  audience_.rename(visitor.token, name);
  seating_.rename(visitor.token, name);
  audience_.tell_room();
}

void Room::handle(Visitor& visitor, const Verb& verb, const Json& message,
                  const std::optional<Receipt>& receipt) {
  if (data().policy.locked && !verb.in_locked_rooms) {
    throw InputError("that cannot be done in this room");
  }
  if (receipt && receipts_.has(*receipt)) return;
  verb.carry_out(*this, visitor, message);
  if (receipt) receipts_.add(*receipt);
}

void Room::leave(const Visitor& visitor) {
  audience_.remove(visitor);
  state_.mark_needed();
  if (audience_.present(visitor.token)) return;
  audience_.tell_room();
  if (data().has_member(visitor.token)) await_grace();
  play_.watch_interrupt();
}

void Room::await_grace() {
  if (data().policy.locked || data().phase == Phase::kOver) return;
  // The timer and the clock that `now` reads may differ a little.
  constexpr Milliseconds kMargin{50};
  state_.services.loop.after(state_.services.grace + kMargin, [weak = weak_from_this()] {
    const auto self = weak.lock();
    if (self && self->audience_.misses_someone()) self->audience_.tell_room();
  });
}

}  // namespace kibitz::server
