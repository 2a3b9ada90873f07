#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "server/agents/agent_pool.hpp"
#include "server/rooms/table.hpp"
#include "server/rooms/visitor.hpp"
#include "server/services.hpp"

namespace kibitz::server {

// A message about a position that has passed. It is dropped, and no harm is done.
class StaleMessage : public InputError {
 public:
  StaleMessage() : InputError("the game has moved on") {}
};

// A room in memory. room.cpp has its life and what it tells visitors, room_seating.cpp who sits
// where, room_play.cpp the game, and room_talk.cpp what is said and noted.
class Room : public std::enable_shared_from_this<Room> {
 public:
  // What a room needs from the list of rooms.
  struct Hooks {
    // Gives the new room's id.
    std::function<std::string(RoomData)> open_and_start;
    std::function<void(const RoomData&, const Record&)> finished;
    std::function<void(const RoomData&, const SpokenMove&)> uttered;
  };

  // A kind of ClientMessage in protocol.ts.
  struct Verb {
    std::string type;
    std::vector<std::string> keys;
    // Against kMessageRate.
    int cost;
    bool in_fixed_rooms;
    void (Room::*carry_out)(Visitor&, const Json&);
  };
  // Throws InputError.
  static const Verb& verb(std::string_view type);

  // With whatever the store has under data.id. Throws InputError.
  Room(const Services& services, RoomData data, Hooks hooks);

  [[nodiscard]] const RoomData& data() const { return data_; }
  [[nodiscard]] const std::shared_ptr<const Rules>& rules() const { return rules_; }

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
  void send_all_away();

 private:
  // room.cpp
  void save();
  void touch();
  [[nodiscard]] bool present(const std::string& token) const;
  [[nodiscard]] bool is_host(const std::string& token) const;
  [[nodiscard]] Seat seat_in(const Json& message) const;
  [[nodiscard]] Seat own_seat_in(const Visitor& visitor, const Json& message) const;
  void require_member(const Visitor& visitor) const;
  [[nodiscard]] Json room_json(const std::string& token) const;
  void tell_room() const;
  void tell_all(const Json& message) const;

  // room_seating.cpp
  void require_host_before_start(const Visitor& visitor) const;
  void seats_changed(const std::string& token);
  void replace_lost_agents();
  void on_sit(Visitor& visitor, const Json& message);
  void on_stand(Visitor& visitor, const Json& message);
  void on_seat_agent(Visitor& visitor, const Json& message);
  void on_configure(Visitor& visitor, const Json& message);
  void on_start(Visitor& visitor, const Json& message);
  void on_rematch(Visitor& visitor, const Json& message);

  // room_play.cpp
  [[nodiscard]] std::int64_t serial() const;
  void require_play() const;
  void require_serial(const Json& message) const;
  void start();
  void renew_agent_pool();
  void play(Seat seat, Action action);
  void play_for_agent(Seat seat, const AgentAnswer& answer);
  void end_early(Fault fault);
  void finish();
  [[nodiscard]] Json state_json(std::string_view cause, const Visitor& visitor) const;
  void tell_state(std::string_view cause) const;
  void on_move(Visitor& visitor, const Json& message);
  void on_undo(Visitor& visitor, const Json& message);
  void on_resign(Visitor& visitor, const Json& message);
  void on_pace(Visitor& visitor, const Json& message);
  void on_advise(Visitor& visitor, const Json& message);
  void seek_advice(Seat seat);
  void tell_advice(Seat seat, std::int64_t asked, const std::string& agent,
                   const AgentAnswer& answer);

  // room_talk.cpp
  [[nodiscard]] std::optional<Seat> first_seat(const Visitor& visitor) const;
  void say(ChatLine line);
  void tell_chat(const Visitor& visitor) const;
  void tell_notes(const Visitor& visitor) const;
  void on_chat(Visitor& visitor, const Json& message);
  void on_point(Visitor& visitor, const Json& message);
  void on_note(Visitor& visitor, const Json& message);

  Services services_;
  Hooks hooks_;
  RoomData data_;
  std::shared_ptr<const Rules> rules_;
  std::optional<Table> table_;
  std::shared_ptr<AgentPool> agent_pool_;
  std::vector<std::shared_ptr<Visitor>> visitors_;
  std::vector<ChatLine> chat_;
  Notes notes_;
  // For each seat whose adviser is thinking, the serial number of the latest request.
  std::map<Seat, std::int64_t> advising_;
  Milliseconds position_at_;
  Milliseconds needed_at_;
  std::uint64_t ticket_ = 0;
};

// Who held each seat, for a record.
std::vector<std::string> player_names(const RoomData& room);

}  // namespace kibitz::server
