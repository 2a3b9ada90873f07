#include "server/rooms/meanings.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "core/extensions/teamwork.hpp"
#include "server/rooms/table.hpp"

namespace kibitz::server {
namespace {

const Teamwork* teamwork_of(const Table& table) {
  return table.rules()->type().extension<Teamwork>();
}

// The SPEC of the seat's agent, or "" for a person or an agent that is no longer offered.
std::string seated_spec(const Services& services, const RoomData& room, const Table& table,
                        Seat seat) {
  if (room.seats[seat].agent.empty()) return {};
  try {
    return seated_entrant(services, room, table, seat).spec;
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

Entrant seated_entrant(const Services& services, const RoomData& room, const Table& table,
                       Seat seat) {
  const Holder& holder = room.seats[seat];
  const Teamwork* teamwork = teamwork_of(table);
  const bool remembers = teamwork != nullptr && !holder.memory.empty();
  return services.site_catalog.entrant(
      table.rules(), remembers ? teamwork->with_memory(holder.agent, holder.memory) : holder.agent);
}

std::string memory_for_rematch(const Services& services, const RoomData& room, const Table& table,
                               Seat seat) {
  const Teamwork* teamwork = teamwork_of(table);
  if (teamwork == nullptr) return {};
  return teamwork->memory_after(table.match(), seat, seated_spec(services, room, table, seat));
}

void Meanings::add_to(Json& log, const Services& services, const RoomData& room,
                      const Table& table) {
  if (!room.policy.explains_hints || teamwork_of(table) == nullptr ||
      (room.agent_seats().empty() && events_.empty())) {
    return;
  }
  catch_up(services, room, table);
  const std::size_t first = table.steps() - log.size();
  for (auto found = events_.lower_bound(first); found != events_.end(); ++found) {
    log[found->first - first]["events"].push_back(found->second);
  }
}

void Meanings::catch_up(const Services& services, const RoomData& room, const Table& table) {
  if (std::exchange(undone_, room.undone) != room.undone) {
    events_.clear();
    steps_ = 0;
  }
  const std::size_t first = std::exchange(steps_, table.steps());
  // Earlier moves of a seat were not its present holder's.
  const auto explained = [&](std::size_t number) {
    const Seats seats = table.match().steps()[number].seats;
    return number >= first && number >= room.continued.value_or(0) && seats.size() == 1 &&
           room.agent_seats().contains(seats.first()) &&
           std::ranges::none_of(room.handovers, [&](const Handover& handover) {
             return handover.seat == seats.first() && handover.step > number;
           });
  };
  if (first == steps_ || (first + 1 == steps_ && !explained(first))) return;
  replay(table.record(), [&](const Match& match) {
    const std::size_t number = match.steps().size();
    if (number == steps_ || !explained(number)) return;
    const Step& step = table.match().steps()[number];
    const Seat seat = step.seats.first();
    Json event = teamwork_of(table)->meaning(match, step.actions[seat],
                                             seated_spec(services, room, table, seat));
    if (!event.is_null()) events_[number] = std::move(event);
  });
}

}  // namespace kibitz::server
