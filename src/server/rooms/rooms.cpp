#include "server/rooms/rooms.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "coach/narration.hpp"
#include "server/net/http.hpp"
#include "server/net/secrets.hpp"
#include "server/quotas.hpp"

namespace kibitz::server {

Record stored_record(const Catalog& catalog, const RoomData& room,
                     std::span<const StoredMove> moves) {
  Record record = Table(read_record(catalog, room.opening), room.seed, moves).record();
  record.players = player_names(room);
  if (room.result) record.fault = room.result->fault;
  return record;
}

Rooms::Rooms(const Services& services, std::optional<std::filesystem::path> game_logs)
    : services_(services), game_logs_(std::move(game_logs)) {
  std::error_code error;
  if (game_logs_) std::filesystem::create_directories(*game_logs_, error);
  if (error) {
    throw InputError(fmt::format("{}: cannot keep the games' logs there: {}",
                                 printable(game_logs_->string()), error.message()));
  }
}

void Rooms::resume() {
  tidy();
  std::vector<std::string> ids = services_.store.waiting_for_agents();
  for (std::string& id : services_.store.listed(services_.loop.now() - kListedAgain, kRoomsListed))
    ids.push_back(std::move(id));
  for (const std::string& id : ids) {
    try {
      find(id);
    } catch (const std::exception& error) {
      services_.log(fmt::format("room {}: {}", id, error.what()));
    }
  }
}

std::shared_ptr<Room> Rooms::make(RoomData data) {
  if (live_.size() >= kMaxLiveRooms) {
    const auto longest_idle = std::ranges::min_element(live_, {}, [](const auto& entry) {
      return entry.second->idle_since().value_or(Milliseconds::max());
    });
    if (!longest_idle->second->idle_since()) {
      throw HttpError(503, fmt::format("{} rooms are in use, which is all that this site holds; "
                                       "try again later",
                                       kMaxLiveRooms));
    }
    live_.erase(longest_idle);
  }
  return std::make_shared<Room>(
      services_, std::move(data),
      RoomHooks{[this](RoomData next) { return open(std::move(next), true); },
                [this](const RoomData& room, const Record& record) { finished(room, record); },
                [this](const RoomData& room, const SpokenMove& spoken) {
                  if (on_spoken_move_) on_spoken_move_(room, spoken);
                }});
}

std::string Rooms::open(RoomData data, bool at_once) {
  data.id = new_id();
  if (data.seed == 0) data.seed = secret_seed();
  if (data.agent_seed == 0) data.agent_seed = secret_seed();
  const std::shared_ptr<Room> room = make(std::move(data));
  room->open(at_once);
  return live_.emplace(room->data().id, room).first->first;
}

std::shared_ptr<Room> Rooms::find(const std::string& id) {
  if (const auto found = live_.find(id); found != live_.end()) return found->second;
  std::optional<RoomData> data = erased_.contains(id) ? std::nullopt : services_.store.room(id);
  if (!data) return nullptr;
  return at_place("this game cannot be resumed", [&] {
    std::shared_ptr<Room> room = make(std::move(*data));
    room->resume();
    live_.emplace(id, room);
    return room;
  });
}

void Rooms::erase(const std::string& id) {
  if (const auto room = live_.extract(id)) room.mapped()->send_all_away();
  erased_.insert(id);
  services_.store.erase(id);
  services_.database.then([this, id] { erased_.erase(id); });
  if (!game_logs_) return;
  services_.workers.run(id, Workers::Lane::kAwaited, [file = *game_logs_ / (id + ".txt")] {
    std::error_code absent;
    std::filesystem::remove(file, absent);
  });
}

void Rooms::finished(const RoomData& room, const Record& record) {
  services_.log(
      fmt::format("room {}: {} has ended ({})", room.id, room.game, room.result->outcome.ending));
  if (!game_logs_) return;
  services_.workers.run(room.id, Workers::Lane::kAwaited,
                        [&log = services_.log, file = *game_logs_ / (room.id + ".txt"), record] {
                          try {
                            write_file(file, narration(record, false));
                          } catch (const std::exception& error) {
                            log(error.what());
                          }
                        });
}

std::vector<const RoomData*> Rooms::open_rooms() const {
  std::vector<const RoomData*> rooms;
  for (const auto& [id, room] : live_) {
    if (room->data().listed && room->data().phase != Phase::kOver) rooms.push_back(&room->data());
  }
  // Those that can still be joined must not be crowded out.
  std::ranges::sort(rooms, {}, [](const RoomData* room) {
    return std::tuple(room->phase, -room->updated, std::string_view(room->id));
  });
  rooms.resize(std::min<std::size_t>(rooms.size(), kRoomsListed));
  return rooms;
}

void Rooms::tidy() {
  constexpr Milliseconds kInterval = std::chrono::minutes(1);
  const Milliseconds now = services_.loop.now();
  std::erase_if(live_, [&](const auto& entry) {
    return entry.second->idle_since().value_or(now) + kLinger <= now;
  });
  for (const std::string& id : services_.store.abandoned(now - kUnfinishedKept)) {
    if (!live_.contains(id)) erase(id);
  }
  services_.loop.after(kInterval, [this] { tidy(); });
}

}  // namespace kibitz::server
