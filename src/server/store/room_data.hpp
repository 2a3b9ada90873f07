#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/handover.hpp"
#include "core/play.hpp"
#include "server/net/transport.hpp"
#include "server/store/room_policy.hpp"

// What is kept of a room.

namespace kibitz::server {

enum class Phase : std::uint8_t { kWaiting, kPlaying, kOver };
enum class Pace : std::uint8_t { kPaused, kSlow, kNormal, kFast };

const std::string& name_of(Phase phase);
const std::string& name_of(Pace pace);
// These throw InputError.
Phase phase_named(std::string_view name);
Pace pace_named(std::string_view name);

// Who has a seat. An agent that stands in for a person keeps that person's token and name.
struct Holder {
  std::string token{};
  std::string name{};
  // A name that SiteCatalog::entrant knows.
  std::string agent{};
  // The agent sees hidden cards. A room fills this in.
  bool ceiling = false;
  // What the agent has learned in earlier games at this table; see core/extensions/teamwork.hpp.
  std::string memory{};

  [[nodiscard]] bool empty() const { return token.empty() && agent.empty(); }
  [[nodiscard]] bool is_person() const { return agent.empty() && !token.empty(); }
};

// A move that an agent has made, or has advised a person to make.
struct SpokenMove {
  std::size_t step;
  std::string move;
  std::string words;
  bool advised;
  // By how much a move came after the room's steady pace.
  Milliseconds delay{0};
};

struct RoomData {
  std::string id{};
  std::string game{};
  // As the host chose them, with the contents of any file.
  Settings chosen{};
  // A token.
  std::string host{};
  std::vector<Holder> seats{};
  Phase phase = Phase::kWaiting;
  bool listed = false;
  bool advice = true;
  Pace pace = Pace::kNormal;
  RoomPolicy policy{};
  // The agents' luck cannot be worked back to the game's.
  std::uint64_t seed = 0;
  std::uint64_t agent_seed = 0;

  // A record of the game up to its first move in this room. Empty until there is a deal.
  std::string opening{};
  // The number of steps in it, if it comes from a replay.
  std::optional<std::size_t> continued{};
  // Those of the replay that it comes from, and then its own.
  std::vector<Handover> handovers{};
  // What undoing has added to the serial number.
  std::int64_t undone = 0;
  std::optional<Result> result{};
  std::string rematch{};
  // The rematch goes on from the same position of a replay.
  bool rematch_same_start = false;

  Seats waiting{};
  Milliseconds updated{0};

  // The seats that `token` plays itself.
  [[nodiscard]] Seats seats_of(const std::string& token) const;
  [[nodiscard]] Seats agent_seats() const;
  // It made the room or has a seat, even one that an agent plays for now.
  [[nodiscard]] bool has_member(const std::string& token) const;
  // As visitors may know it.
  [[nodiscard]] std::string shown_name(Seat seat) const;
};

// One seat's decision. Where several seats move at once, a step has one for each.
struct StoredMove {
  std::size_t step = 0;
  Seat seat = 0;
  std::string move{};
  // What was drawn, if this decision completed the step.
  std::vector<Draw> chance{};
  Milliseconds made_at{0};
  // Since the position arose, or the room last came back from the disk.
  Milliseconds thinking_time{0};
};

// The last message that a room has carried out for one page.
struct Receipt {
  std::string sender;
  std::int64_t number = 0;
};

struct ChatLine {
  std::string name;
  std::optional<Seat> seat;
  std::string text;
  Milliseconds time;
};

}  // namespace kibitz::server
