#include "server/crew.hpp"

#include <algorithm>

namespace kibitz::server {
namespace {

constexpr Milliseconds kSlowMove{2500};
constexpr Milliseconds kNormalMove{800};
// With no person to wait for, anything quicker would only flood the watchers.
constexpr Milliseconds kFastMove{25};
// A game in which seats move at once has many small steps.
constexpr int kSimultaneousSpeedUp = 4;

}  // namespace

Crew::Crew(const Services& services, const RoomData& room, const Table& table,
           std::function<void(Seat, const Thought&)> play)
    : services_(services),
      room_(&room),
      table_(&table),
      play_(std::move(play)),
      stepped_at_(services.loop.now()),
      shown_at_(stepped_at_) {}

Crew::~Crew() {
  for (std::shared_ptr<Mind>& mind : minds_) {
    mind->dismiss();
    services_.workers.run(room_->id, Workers::Lane::kAwaited,
                          [mind = std::move(mind), steps = table_->match().steps(),
                           result = table_->result()] { mind->leave(steps, result); });
  }
}

void Crew::stepped(bool shown) {
  asked_ = {};
  answers_.clear();
  stepped_at_ = services_.loop.now();
  if (shown) shown_at_ = stepped_at_;
}

void Crew::prompt(bool watched) {
  if (room_->pace == Pace::kPaused) return;
  const bool awaited = watched || std::ranges::any_of(room_->seats, &Holder::is_person);
  for (const Seat seat : table_->waiting() - asked_) {
    const std::string& agent = room_->seats[seat].agent;
    if (agent.empty()) continue;
    const bool bot = services_.offer.is_bot(table_->rules()->type(), agent);
    ask(seat, bot       ? Workers::Lane::kBots
              : awaited ? Workers::Lane::kAwaited
                        : Workers::Lane::kBackground);
  }
  if (answers_.empty()) return;
  services_.loop.post([weak = weak_from_this()] {
    if (const auto self = weak.lock()) self->release();
  });
}

const std::shared_ptr<Mind>& Crew::mind_for(Seat seat) {
  for (const std::shared_ptr<Mind>& mind : minds_) {
    if (mind->seats().contains(seat)) return mind;
  }
  const std::shared_ptr<const Rules>& rules = table_->rules();
  const std::string& agent = room_->seats[seat].agent;
  Seats seats = Seats::of(seat);
  for (const Seat other : Seats::below(rules->seats())) {
    if (rules->type().info().shared_control && room_->seats[other].agent == agent) {
      seats.insert(other);
    }
  }
  return minds_.emplace_back(
      std::make_shared<Mind>(services_.offer.entrant(rules, agent), seats, table_->match(),
                             Mind::Seeds{room_->seed, room_->agent_seed},
                             room_->fixed ? nullptr : &services_.waiting_minds));
}

void Crew::ask(Seat seat, Workers::Lane lane) {
  asked_.insert(seat);
  const bool reasons = room_->fixed && room_->fixed->explains;
  services_.workers.run(room_->id, lane,
                        [services = services_, weak = weak_from_this(), mind = mind_for(seat),
                         steps = table_->match().steps(), seat, reasons] {
                          if (services.workers.stopping()) return;
                          auto thought = mind->think(steps, seat, reasons);
                          if (!thought) return;
                          services.loop.post([weak, seat, thought = std::move(*thought)] {
                            if (const auto self = weak.lock()) {
                              self->answers_[seat] = thought;
                              self->release();
                            }
                          });
                        });
}

Milliseconds Crew::due(Seat seat, const Thought& thought) const {
  const auto shows = [&] {
    return !thought.fault && table_->would_show(seat, thought.choices[0].line[0]);
  };
  if (const auto& fixed = room_->fixed) {
    return stepped_at_ + fixed->pace_of(thought.fault || shows());
  }
  const Seats to_act = table_->match().to_act();
  for (const Seat other : to_act) {
    if (room_->seats[other].is_person()) return stepped_at_;
  }
  if (room_->pace == Pace::kFast) {
    return std::ranges::any_of(room_->seats, &Holder::is_person) ? stepped_at_
                                                                 : shown_at_ + kFastMove;
  }
  if (!shows()) return stepped_at_;
  const Milliseconds pause = room_->pace == Pace::kSlow ? kSlowMove : kNormalMove;
  return shown_at_ + (to_act.size() > 1 ? pause / kSimultaneousSpeedUp : pause);
}

void Crew::release() {
  if (answers_.empty() || room_->pace == Pace::kPaused) return;
  const auto& [seat, thought] = *answers_.begin();
  if (const Milliseconds wait = due(seat, thought) - services_.loop.now(); wait.count() > 0) {
    services_.loop.after(wait, [weak = weak_from_this()] {
      if (const auto self = weak.lock()) self->release();
    });
    return;
  }
  const auto answer = answers_.extract(answers_.begin());
  play_(answer.key(), answer.mapped());
}

}  // namespace kibitz::server
