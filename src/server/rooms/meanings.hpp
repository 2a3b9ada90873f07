#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

#include "base/json.hpp"
#include "core/record.hpp"
#include "server/services.hpp"
#include "server/store/room_data.hpp"

namespace kibitz::server {

class Table;

// What the agents in a room meant by their moves, for a game with Teamwork. It follows from the
// moves, so it is worked out when it is first asked for and never stored.
class Meanings {
 public:
  // Adds an event to each entry of `log` whose move an agent explains, if the room's policy allows.
  // The entries are those of the table's last steps.
  void add_to(Json& log, const Services& services, const RoomData& room, const Table& table);

 private:
  void catch_up(const Services& services, const RoomData& room, const Table& table);

  // By step.
  std::map<std::size_t, Json> events_;
  std::size_t steps_ = 0;
  std::int64_t undone_ = 0;
};

// The same for the whole log of a room's finished game. It may run on any thread.
void add_meanings(Json& log, const RoomData& room, const Record& record);

// The agent in a seat, with whatever it remembers of earlier games at this table. Throws
// InputError.
Entrant seated_entrant(const Services& services, const RoomData& room, const Table& table,
                       Seat seat);

// What that agent takes along to a rematch.
std::string memory_for_rematch(const Services& services, const RoomData& room, const Table& table,
                               Seat seat);

}  // namespace kibitz::server
