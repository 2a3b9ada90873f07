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
#include "server/rooms/receipts.hpp"
#include "server/rooms/room_state.hpp"
#include "server/rooms/seating.hpp"
#include "server/rooms/talk.hpp"

namespace kibitz::server {

// A room in memory. It lets visitors in and out, and passes each of their messages to the part
// whose job it is.
class Room : public std::enable_shared_from_this<Room> {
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
  // With a receipt, a message that has been carried out before is not carried out again.
  void handle(Visitor& visitor, const Verb& verb, const Json& message,
              const std::optional<Receipt>& receipt);
  void use_map(const std::string& token, const std::string& name, std::string_view bytes) {
    seating_.use_map(token, name, bytes);
  }

  // The names of the agents that could take a seat now.
  [[nodiscard]] std::vector<std::string> fit_agents() const { return seating_.fit_agents(); }

  void leave(const Visitor& visitor);
  // For a room that is being erased.
  void send_all_away() { audience_.send_all_away(); }

 private:
  // Tells everyone when the grace of those who are away now has run out.
  void await_grace();

  // Each part points only to those above it.
  RoomState state_;
  Audience audience_;
  Receipts receipts_;
  Talk talk_;
  Play play_;
  Seating seating_;
  // Shared, since an answer may come after the room has gone.
  std::shared_ptr<Advising> advising_;
};

}  // namespace kibitz::server
