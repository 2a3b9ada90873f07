#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/rooms/room_state.hpp"

namespace kibitz::server {

// The visitors who are connected to a room, and what they are told of the room and its game.
class Audience {
 public:
  explicit Audience(const RoomState& room) : room_(&room), loaded_at_(room.services.loop.now()) {}

  // Throws InputError if there is no space for them.
  void add(const std::shared_ptr<Visitor>& visitor);
  void remove(const Visitor& visitor);
  void rename(const std::string& token, const std::string& name);
  // For a room that is being erased.
  void send_all_away();

  [[nodiscard]] bool empty() const { return visitors_.empty(); }
  [[nodiscard]] bool present(const std::string& token) const;
  // They have been away for the whole of the site's grace, so others may replace them.
  [[nodiscard]] bool gone(const std::string& token) const;
  // The host or a player is gone.
  [[nodiscard]] bool misses_someone() const;
  // When a member last gave a sign of life. Nothing if they are connected but do not ping.
  [[nodiscard]] std::optional<Milliseconds> last_heard(const std::string& token) const;
  // The connections of one person.
  [[nodiscard]] std::vector<const Visitor*> tabs_of(const std::string& token) const;
  [[nodiscard]] bool is_host(const std::string& token) const;

  // The messages "room" and "state" of protocol.ts. A state needs a table.
  void tell_room() const;
  void tell_state(std::string_view cause) const;
  void tell_whole_game(const Visitor& visitor) const;
  void tell_all(const Json& message) const;

 private:
  // The JSON of one position's views, by their bytes and by whether they are wanted as text.
  using ViewTexts = std::map<std::pair<std::vector<std::uint8_t>, bool>, std::string>;

  [[nodiscard]] Json room_json(const std::string& token) const;
  [[nodiscard]] std::shared_ptr<const std::string> state_text(std::string_view cause,
                                                              const Visitor& visitor,
                                                              ViewTexts& views) const;

  const RoomState* room_;
  std::vector<std::shared_ptr<Visitor>> visitors_;
  // Members who have not been here since then count as having left then.
  Milliseconds loaded_at_;
  std::map<std::string, Milliseconds> left_at_;
};

}  // namespace kibitz::server
