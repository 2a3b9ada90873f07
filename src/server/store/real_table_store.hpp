#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/extensions/real_table.hpp"
#include "core/record.hpp"
#include "server/store/database.hpp"

// The games that are followed at real tables. Writes are queued, and reads see what is on disk.

namespace kibitz::server {

struct RealTableData {
  std::string id;
  // Of the visitor who makes the entries.
  std::string token;
  std::string game;
  std::string position;
  std::vector<std::string> entries{};
  // It rises with every change.
  std::int64_t serial = 1;
  Milliseconds updated{};
};

void require_real_tables(Database& database);
void save_real_table(Database& database, const RealTableData& table);
std::optional<RealTableData> find_real_table(const Database& database, const std::string& id);
// 0 if there is no such table.
std::int64_t real_table_serial(const Database& database, const std::string& id);
// The latest first.
std::vector<RealTableData> real_tables_of(const Database& database, const std::string& token,
                                          int most);

// A table's entries, played.
struct PlayedTable {
  // Throws InputError.
  PlayedTable(const Catalog& catalog, const RealTableData& table);

  FollowedGame followed;
  Record record;
};

// Throws InputError for a game that cannot be followed.
const RealTable& real_table_of(const GameType& game);

}  // namespace kibitz::server
