#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/rooms/audience.hpp"

namespace kibitz::server {

// What is said, pointed at and noted in a room.
class Talk {
 public:
  // With the chat and the notes that the store has.
  Talk(RoomState& room, const Audience& audience);

  // Says nothing if `words` are empty, or repeat the last line.
  void say_for_agent(Seat seat, const std::string& words);
  void tell_chat(const Visitor& visitor) const;
  void tell_notes(const Visitor& visitor) const;

  void on_chat(Visitor& visitor, const Json& message);
  void on_point(Visitor& visitor, const Json& message);
  void on_note(Visitor& visitor, const Json& message);

 private:
  [[nodiscard]] std::optional<Seat> first_seat(const Visitor& visitor) const;
  void say(ChatLine line);

  RoomState* room_;
  const Audience* audience_;
  std::vector<ChatLine> chat_;
  Notes notes_;
};

}  // namespace kibitz::server
