#include "server/rooms/meanings.hpp"

#include <algorithm>
#include <functional>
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

// Earlier moves of a seat were not its present holder's.
bool is_agents_move(const RoomData& room, const Step& step, std::size_t number) {
  return number >= room.continued.value_or(0) && step.seats.size() == 1 &&
         room.agent_seats().contains(step.seats.first()) &&
         std::ranges::none_of(room.handovers, [&](const Handover& handover) {
           return handover.seat == step.seats.first() && handover.step > number;
         });
}

// By step, from the step `first` on.
std::map<std::size_t, Json> meaning_events(const RoomData& room, const Record& record,
                                           std::size_t first,
                                           const std::function<std::string(Seat)>& spec_of) {
  const Teamwork& teamwork = *record.rules->type().extension<Teamwork>();
  const auto& steps = record.history.steps;
  std::map<std::size_t, Json> events;
  replay(record, [&](const Match& match) {
    const std::size_t number = match.steps().size();
    if (number < first || number == steps.size() || !is_agents_move(room, steps[number], number)) {
      return;
    }
    const Seat seat = steps[number].seats.first();
    Json event = teamwork.meaning(match, steps[number].actions[seat], spec_of(seat));
    if (!event.is_null()) events[number] = std::move(event);
  });
  return events;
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
  if (first == steps_) return;
  if (first + 1 == steps_ && !is_agents_move(room, table.match().steps()[first], first)) return;
  const auto spec_of = [&](Seat seat) { return seated_spec(services, room, table, seat); };
  events_.merge(meaning_events(room, table.record(), first, spec_of));
}

void add_meanings(Json& log, const RoomData& room, const Record& record) {
  const Teamwork* teamwork = record.rules->type().extension<Teamwork>();
  if (!room.policy.explains_hints || teamwork == nullptr || room.agent_seats().empty()) return;
  const auto spec_of = [&](Seat seat) {
    return teamwork->with_memory(room.seats[seat].agent, room.seats[seat].memory);
  };
  for (const auto& [number, event] : meaning_events(room, record, 0, spec_of)) {
    log[number]["events"].push_back(event);
  }
}

}  // namespace kibitz::server
