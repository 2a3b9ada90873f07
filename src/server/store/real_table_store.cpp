#include "server/store/real_table_store.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace kibitz::server {
namespace {

std::vector<RealTableData> select_real_tables(const Database& database,
                                              const std::string& condition, const Values& values) {
  std::vector<RealTableData> tables;
  for (const Row& row : database.query(
           "SELECT id, token, game, position, entries, serial, updated FROM real_tables WHERE " +
               condition,
           values)) {
    tables.push_back({row.text(0), row.text(1), row.text(2), row.text(3), split(row.text(4), '\n'),
                      row.integer(5), Milliseconds(row.integer(6))});
    std::erase(tables.back().entries, "");
  }
  return tables;
}

}  // namespace

void require_real_tables(Database& database) {
  database.require_tables("real tables", {R"(
CREATE TABLE real_tables (
  id TEXT PRIMARY KEY, token TEXT NOT NULL, game TEXT NOT NULL, position TEXT NOT NULL,
  entries TEXT NOT NULL, serial INTEGER NOT NULL, updated INTEGER NOT NULL);
CREATE INDEX real_tables_by_token ON real_tables (token, updated);
)"});
}

void save_real_table(Database& database, const RealTableData& table) {
  database.write("REPLACE INTO real_tables VALUES (?, ?, ?, ?, ?, ?, ?)",
                 {table.id, table.token, table.game, table.position,
                  fmt::format("{}", fmt::join(table.entries, "\n")), table.serial,
                  static_cast<std::int64_t>(table.updated.count())});
}

std::optional<RealTableData> find_real_table(const Database& database, const std::string& id) {
  const std::vector<RealTableData> found = select_real_tables(database, "id = ?", {id});
  return found.empty() ? std::nullopt : std::optional(found[0]);
}

std::int64_t real_table_serial(const Database& database, const std::string& id) {
  const std::vector<Row> rows = database.query("SELECT serial FROM real_tables WHERE id = ?", {id});
  return rows.empty() ? 0 : rows[0].integer(0);
}

std::vector<RealTableData> real_tables_of(const Database& database, const std::string& token,
                                          int most) {
  return select_real_tables(database, "token = ? ORDER BY updated DESC LIMIT ?",
                            {token, std::int64_t{most}});
}

const RealTable& real_table_of(const GameType& game) {
  const auto* extension = game.extension<RealTable>();
  if (extension == nullptr)
    throw InputError(game.info().title + " cannot be followed at a real table");
  return *extension;
}

PlayedTable::PlayedTable(const Catalog& catalog, const RealTableData& table) {
  const GameType& game = catalog.game(table.game);
  const RealTable& extension = real_table_of(game);
  const auto rules = game.rules({{"position", table.position}});
  followed = extension.follow(*rules, table.entries);
  record = {rules, std::vector<std::string>(rules->seats(), "Player"), followed.history};
}

}  // namespace kibitz::server
