#include "server/store/advice_store.hpp"

#include <cstdint>

namespace kibitz::server {

void require_advice_table(Database& database) {
  database.require_tables("advice", {R"(
CREATE TABLE advised_moves (
  room TEXT NOT NULL, step INTEGER NOT NULL, seat INTEGER NOT NULL, move TEXT NOT NULL,
  PRIMARY KEY (room, step, seat, move)) WITHOUT ROWID;
CREATE TRIGGER forget_advice AFTER DELETE ON rooms
BEGIN DELETE FROM advised_moves WHERE room = old.id; END;
)"});
}

void add_advised_move(Database& database, const std::string& room, const AdvisedMove& advised) {
  const auto& [step, seat, move] = advised;
  database.write("REPLACE INTO advised_moves VALUES (?, ?, ?, ?)",
                 {room, static_cast<std::int64_t>(step), std::int64_t{seat}, move});
}

AdvisedMoves advised_moves(const Database& database, const std::string& room) {
  AdvisedMoves moves;
  for (const Row& row :
       database.query("SELECT step, seat, move FROM advised_moves WHERE room = ?", {room}))
    moves.emplace(static_cast<std::size_t>(row.integer(0)), static_cast<Seat>(row.integer(1)),
                  row.text(2));
  return moves;
}

}  // namespace kibitz::server
