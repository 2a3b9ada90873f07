#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "server/rooms/room.hpp"

namespace kibitz::server {

// Every room. Those in use are in memory, and the others come back from the store when asked for.
class Rooms {
 public:
  // Each finished game is told in a text file in `game_logs`, if that is given.
  Rooms(const Services& services, std::optional<std::filesystem::path> game_logs);
  Rooms(const Rooms&) = delete;
  Rooms& operator=(const Rooms&) = delete;

  // Takes up the games in which an agent is to act. Call it once all agents have been offered.
  void resume();

  // `data` is trusted. It gets an id, which is returned, and secret seeds where it has 0. With
  // `at_once`, the companion takes the empty seats and play begins. Throws InputError or HttpError.
  std::string open(RoomData data, bool at_once);
  // Null if there is no such room. Throws InputError if it cannot be resumed, or HttpError.
  std::shared_ptr<Room> find(const std::string& id);
  // Deletes all that is kept of a room, its text log included. See also Database::scrub.
  void erase(const std::string& id);

  // `listener` is called for each move and each advice of an agent in a room with a steady pace,
  // and what it writes is committed with that move. It must not erase the room.
  void on_spoken_move(std::function<void(const RoomData&, const SpokenMove&)> listener) {
    on_spoken_move_ = std::move(listener);
  }

  // Listed and unfinished, those that wait first, and then the latest.
  [[nodiscard]] std::vector<const RoomData*> open_rooms() const;

  // Lets go of the agents.
  void close() { live_.clear(); }

 private:
  std::shared_ptr<Room> make(RoomData data);
  void finished(const RoomData& room, const Record& record);
  void tidy();

  Services services_;
  std::optional<std::filesystem::path> game_logs_;
  std::unordered_map<std::string, std::shared_ptr<Room>> live_;
  // Erased, but perhaps not yet on disk.
  std::unordered_set<std::string> erased_;
  std::function<void(const RoomData&, const SpokenMove&)> on_spoken_move_;
};

// A started room's game as it stands, with the true names of its agents. Throws InputError.
Record stored_record(const Catalog& catalog, const RoomData& room,
                     std::span<const StoredMove> moves);

}  // namespace kibitz::server
