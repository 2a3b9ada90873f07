#include "server/store/room_data.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace kibitz::server {
namespace {

const std::vector<std::string> kPhaseNames = {"waiting", "playing", "over"};
const std::vector<std::string> kPaceNames = {"paused", "slow", "normal", "fast"};

}  // namespace

const std::string& name_of(Phase phase) { return kPhaseNames[static_cast<std::size_t>(phase)]; }

const std::string& name_of(Pace pace) { return kPaceNames[static_cast<std::size_t>(pace)]; }

Phase phase_named(std::string_view name) {
  return static_cast<Phase>(require_name("phase", name, kPhaseNames));
}

Pace pace_named(std::string_view name) {
  return static_cast<Pace>(require_name("pace", name, kPaceNames));
}

Seats RoomData::seats_of(const std::string& token) const {
  Seats held;
  for (const Seat seat : Seats::below(static_cast<int>(seats.size()))) {
    if (seats[seat].is_person() && seats[seat].token == token) held.insert(seat);
  }
  return held;
}

Seats RoomData::agent_seats() const {
  Seats agents;
  for (const Seat seat : Seats::below(static_cast<int>(seats.size()))) {
    if (!seats[seat].agent.empty()) agents.insert(seat);
  }
  return agents;
}

bool RoomData::has_member(const std::string& token) const {
  return host == token || std::ranges::count(seats, token, &Holder::token) > 0;
}

std::string RoomData::shown_name(Seat seat) const {
  const Holder& holder = seats[seat];
  if (holder.agent.empty()) return holder.name;
  return policy.agent_alias.empty() ? holder.agent : policy.agent_alias;
}

}  // namespace kibitz::server
