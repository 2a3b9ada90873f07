#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/store/database.hpp"
#include "server/store/room_data.hpp"

// The tables of rooms and uploads, which docs/formats.md describes. Writes are queued, and reads
// see what is on disk.

namespace kibitz::server {

// By seat, then by key.
using Notes = std::map<Seat, std::map<std::string, std::string>>;

class RoomStore {
 public:
  explicit RoomStore(Database& database);

  void save(const RoomData& room);
  // Only RoomData::waiting and RoomData::updated.
  void save_turn(const RoomData& room);
  void add_move(const std::string& room, const StoredMove& move);
  void drop_moves(const std::string& room, std::size_t from_step);
  void add_chat(const std::string& room, const ChatLine& line);
  // Empty text deletes it.
  void set_note(const std::string& room, Seat seat, const std::string& key,
                const std::string& text);
  void set_receipt(const std::string& room, const Receipt& receipt);
  void drop_receipt(const std::string& room, const std::string& sender);
  void erase(const std::string& room);

  [[nodiscard]] std::optional<RoomData> room(const std::string& id) const;
  // In the order made.
  [[nodiscard]] std::vector<StoredMove> moves(const std::string& room) const;
  [[nodiscard]] std::vector<ChatLine> chat(const std::string& room) const;
  [[nodiscard]] Notes notes(const std::string& room) const;
  // The oldest first.
  [[nodiscard]] std::vector<Receipt> receipts(const std::string& room) const;

  // The latest first. Hidden rooms are left out.
  [[nodiscard]] std::vector<RoomData> rooms_of(const std::string& token, int most) const;
  [[nodiscard]] std::vector<std::string> waiting_for_agents() const;
  // Listed, unfinished and used since then: those that wait first, and then the latest.
  [[nodiscard]] std::vector<std::string> listed(Milliseconds since, int most) const;
  // Unfinished, not hidden, and untouched since then.
  [[nodiscard]] std::vector<std::string> abandoned(Milliseconds since) const;

  // The oldest uploads make way.
  void add_upload(const std::string& id, const std::string& record);
  [[nodiscard]] std::optional<std::string> upload(const std::string& id) const;

 private:
  Database* database_;
};

}  // namespace kibitz::server
