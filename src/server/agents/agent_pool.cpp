#include "server/agents/agent_pool.hpp"

#include <algorithm>

#include "server/rooms/meanings.hpp"

namespace kibitz::server {
namespace {

constexpr Milliseconds kSlowMove{2500};
constexpr Milliseconds kNormalMove{800};
// With no person to wait for, anything quicker would only flood the watchers.
constexpr Milliseconds kFastMove{25};
// A game in which seats move at once has many small steps.
constexpr int kSimultaneousSpeedUp = 4;

}  // namespace

AgentPool::AgentPool(const Services& services, const RoomData& room, const Table& table,
                     std::function<void(Seat, const AgentAnswer&)> play)
    : services_(services),
      room_(&room),
      table_(&table),
      play_(std::move(play)),
      stepped_at_(services.loop.now()),
      shown_at_(stepped_at_) {}

AgentPool::~AgentPool() {
  for (std::shared_ptr<SeatedAgent>& seated : seated_) {
    seated->dismiss();
    services_.workers.run(room_->id, Workers::Lane::kAwaited,
                          [seated = std::move(seated), steps = table_->match().steps(),
                           result = table_->result()] { seated->leave(steps, result); });
  }
}

void AgentPool::stepped(bool shown) {
  asked_ = {};
  answers_.clear();
  stepped_at_ = services_.loop.now();
  if (shown) shown_at_ = stepped_at_;
}

void AgentPool::prompt(bool watched) {
  if (room_->pace == Pace::kPaused) return;
  const bool awaited = watched || std::ranges::any_of(room_->seats, &Holder::is_person);
  for (const Seat seat : table_->waiting() - asked_) {
    const std::string& agent = room_->seats[seat].agent;
    if (agent.empty()) continue;
    const bool bot = services_.site_catalog.is_bot(table_->rules()->type(), agent);
    ask(seat, bot       ? Workers::Lane::kBots
              : awaited ? Workers::Lane::kAwaited
                        : Workers::Lane::kBackground);
  }
  if (answers_.empty()) return;
  services_.loop.post([weak = weak_from_this()] {
    if (const auto self = weak.lock()) self->release();
  });
}

const std::shared_ptr<SeatedAgent>& AgentPool::seated_agent_for(Seat seat) {
  for (const std::shared_ptr<SeatedAgent>& seated : seated_) {
    if (seated->seats().contains(seat)) return seated;
  }
  const std::shared_ptr<const Rules>& rules = table_->rules();
  const std::string& agent = room_->seats[seat].agent;
  Seats seats = Seats::of(seat);
  for (const Seat other : Seats::below(rules->seats())) {
    if (rules->type().info().shared_control && room_->seats[other].agent == agent) {
      seats.insert(other);
    }
  }
  return seated_.emplace_back(std::make_shared<SeatedAgent>(
      seated_entrant(services_, *room_, *table_, seat), seats, table_->match(),
      SeatedAgent::Seeds{room_->seed, room_->agent_seed},
      room_->policy.keeps_agents ? nullptr : &services_.waiting_agents));
}

void AgentPool::ask(Seat seat, Workers::Lane lane) {
  asked_.insert(seat);
  const bool reasons = room_->policy.explains_moves;
  services_.workers.run(
      room_->id, lane,
      [services = services_, weak = weak_from_this(), seated = seated_agent_for(seat),
       steps = table_->match().steps(), seat, reasons] {
        if (services.workers.stopping()) return;
        auto answer = seated->think(steps, seat, reasons);
        if (!answer) return;
        services.loop.post([weak, seat, answer = std::move(*answer)] {
          if (const auto self = weak.lock()) {
            self->answers_[seat] = answer;
            self->release();
          }
        });
      });
}

Milliseconds AgentPool::due(Seat seat, const AgentAnswer& answer) const {
  const auto shows = [&] {
    return !answer.fault && table_->would_show(seat, answer.choices[0].line[0]);
  };
  if (room_->policy.steady_pace) {
    return stepped_at_ + room_->policy.time_for_move(answer.fault || shows());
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

void AgentPool::release() {
  if (answers_.empty() || room_->pace == Pace::kPaused) return;
  const auto& [seat, answer] = *answers_.begin();
  if (const Milliseconds wait = due(seat, answer) - services_.loop.now(); wait.count() > 0) {
    services_.loop.after(wait, [weak = weak_from_this()] {
      if (const auto self = weak.lock()) self->release();
    });
    return;
  }
  const auto first = answers_.extract(answers_.begin());
  play_(first.key(), first.mapped());
}

}  // namespace kibitz::server
