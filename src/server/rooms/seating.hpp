#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/rooms/audience.hpp"
#include "server/rooms/play.hpp"
#include "server/rooms/talk.hpp"

namespace kibitz::server {

// Who sits where in a room, under which options, and who sits where in its rematch.
class Seating {
 public:
  Seating(RoomState& room, const Audience& audience, const Talk& talk, Play& play)
      : room_(&room), audience_(&audience), talk_(&talk), play_(&play) {}

  // For a new room: gives it as many seats as its game has.
  void lay_out();
  // For a room that has come back from the disk. Throws InputError if its policy forbids that.
  void replace_lost_agents();
  void rename(const std::string& token, const std::string& name);
  // For the host, before the start. `name` is only shown. Throws InputError.
  void use_map(const std::string& token, const std::string& name, std::string_view bytes);
  [[nodiscard]] std::vector<std::string> fit_agents() const;

  void on_sit(Visitor& visitor, const Json& message);
  void on_stand(Visitor& visitor, const Json& message);
  void on_seat_agent(Visitor& visitor, const Json& message);
  void on_configure(Visitor& visitor, const Json& message);
  void on_start(Visitor& visitor, const Json& message);
  void on_rematch(Visitor& visitor, const Json& message);

 private:
  void require_host_before_start(const std::string& token) const;
  // Throws InputError unless that agent can take a seat now.
  [[nodiscard]] Entrant fit_agent(const std::string& name) const;
  // For on_seat_agent in play. Throws InputError.
  [[nodiscard]] std::string stand_in(const Visitor& visitor, const Holder& holder,
                                     const Json& message) const;
  // Makes `changed` the room's data, with as many seats as its options give. Throws InputError.
  void change_options(RoomData changed);
  void seats_changed(const std::string& token);

  RoomState* room_;
  const Audience* audience_;
  const Talk* talk_;
  Play* play_;
};

}  // namespace kibitz::server
