#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "server/rooms/meanings.hpp"
#include "server/rooms/table.hpp"
#include "server/rooms/visitor.hpp"
#include "server/services.hpp"

namespace kibitz::server {

// A message about a position that has passed. It is dropped, and no harm is done.
class StaleMessage : public InputError {
 public:
  StaleMessage() : InputError("the game has moved on") {}
};

// What a room needs from the list of rooms.
struct RoomHooks {
  // Gives the new room's id.
  std::function<std::string(RoomData)> open_and_start;
  std::function<void(const RoomData&, const Record&)> finished;
  std::function<void(const RoomData&, const SpokenMove&)> spoken;
};

// What the parts of a room share: its data and its game, and how they are saved.
class RoomState {
 public:
  // With the moves that the store has under the room's id. Throws InputError.
  RoomState(const Services& site_services, RoomData room, RoomHooks room_hooks);

  void save();
  // After any other write to the store that belongs to this room.
  void touch();
  // A visitor has needed the room until now.
  void mark_needed();
  // When the room was last needed, or nothing while some of its writes are not yet on disk.
  [[nodiscard]] std::optional<Milliseconds> needed_at() const;

  // Needs a table. It never repeats, so a late move cannot land in a position reached by undoing.
  [[nodiscard]] std::int64_t serial() const;

  // Needs a table. Notes that the seat has just passed from `from` to its present holder.
  void note_handover(Seat seat, const std::string& from);

  // Checks of a visitor's message. They throw InputError.
  [[nodiscard]] Seat seat_in(const Json& message) const;
  [[nodiscard]] Seat own_seat_in(const Visitor& visitor, const Json& message) const;
  void require_member(const Visitor& visitor) const;
  void require_play() const;

  Services services;
  RoomHooks hooks;
  RoomData data;
  std::shared_ptr<const Rules> rules;
  // Empty until the game starts.
  std::optional<Table> table;
  // A cache, which telling visitors fills.
  mutable Meanings meanings;

 private:
  Milliseconds needed_at_;
  std::uint64_t ticket_ = 0;
};

// Who held each seat, for a record.
std::vector<std::string> player_names(const RoomData& room);

// A list of Handover in protocol.ts.
Json handovers_json(std::span<const Handover> handovers);

}  // namespace kibitz::server
