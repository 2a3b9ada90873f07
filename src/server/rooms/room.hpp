#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/rooms/advising.hpp"
#include "server/rooms/audience.hpp"
#include "server/rooms/play.hpp"
#include "server/rooms/room_state.hpp"
#include "server/rooms/seating.hpp"
#include "server/rooms/talk.hpp"

namespace kibitz::server {

// A room in memory. It lets visitors in and out, and passes each of their messages to the part
// whose job it is.
class Room {
 public:
  // A kind of ClientMessage in protocol.ts.
  struct Verb {
    std::string type;
    std::vector<std::string> keys;
    // Against kMessageRate.
    int cost;
    bool in_locked_rooms;
    std::function<void(Room&, Visitor&, const Json&)> carry_out;
  };
  // Throws InputError.
  static const Verb& verb(std::string_view type);

  // With whatever the store has under data.id. Throws InputError.
  Room(const Services& services, RoomData data, RoomHooks hooks);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;

  [[nodiscard]] const RoomData& data() const { return state_.data; }
  [[nodiscard]] const std::shared_ptr<const Rules>& rules() const { return state_.rules; }

  // For a new room: keeps it, and perhaps starts its game.
  void open(bool at_once);
  // For one that has come back from the disk: lets its agents go on.
  void resume();
  // Since when nobody has needed it in memory, if that is so.
  [[nodiscard]] std::optional<Milliseconds> idle_since() const;

  // These throw InputError, and then change nothing.
  void join(const std::shared_ptr<Visitor>& visitor);
  void rename(const Visitor& visitor, const std::string& name);
  void handle(Visitor& visitor, const Verb& verb, const Json& message);

  void leave(const Visitor& visitor);
  // For a room that is being erased.
  void send_all_away() { audience_.send_all_away(); }

 private:
  // Each part points only to those above it.
  RoomState state_;
  Audience audience_;
  Talk talk_;
  Play play_;
  Seating seating_;
  // Shared, since an answer may come after the room has gone.
  std::shared_ptr<Advising> advising_;
};

}  // namespace kibitz::server
