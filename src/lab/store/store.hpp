#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "lab/design/plan.hpp"
#include "lab/store/game_row.hpp"
#include "lab/store/store_access.hpp"

namespace SQLite {  // NOLINT(readability-identifier-naming)
class Database;
}

// One SQLite file of results. docs/formats.md gives its tables. A file that is no store is an
// InputError, and a failure to write is a std::runtime_error; both name the file.

namespace kibitz::lab {

inline constexpr int kStoreVersion = 2;

struct StoredCell : Cell {
  std::int64_t id = 0;
  // When the latest plan that held this cell was run, and where the cell stood in it.
  std::int64_t planned_at = 0;
  std::int64_t place = 0;
};

// Sees the file as it was when it was opened.
class StoreReader {
 public:
  explicit StoreReader(const std::filesystem::path& path);
  ~StoreReader();

  // Another machine is writing to it, so it cannot be read now and has no header.
  [[nodiscard]] bool busy() const { return access_.busy(); }
  // Nothing for a file whose writer has not yet got as far as its first commit.
  [[nodiscard]] const std::optional<Header>& header() const { return header_; }
  [[nodiscard]] std::vector<StoredCell> cells() const;
  [[nodiscard]] std::string file(const std::string& digest) const;

  [[nodiscard]] std::vector<PlayerRead> reads() const;

  struct Deals {
    std::uint32_t begin = 0;
    std::uint32_t end = kMaxGamesInCell;
  };
  // Both go in the order of the deals. The first leaves out games that are worth_retrying, and
  // the second gives rows without their logs.
  void each_deal(std::int64_t cell, const std::function<void(std::uint32_t)>& visit) const;
  void each_game(std::int64_t cell, Deals deals,
                 const std::function<void(const GameRow&)>& visit) const;
  [[nodiscard]] std::vector<GameLog> logs(std::int64_t cell, std::uint32_t deal) const;

 private:
  std::filesystem::path path_;
  StoreAccess access_;
  std::unique_ptr<SQLite::Database> database_;
  std::optional<Header> header_;
};

// A forfeit for a failed build or start, whose cause may have lain with the machine.
bool worth_retrying(const GameRow& row);

// Sets cells aside, so that their games stay in the file but never count again, and forgets what
// `readers` read. The caller holds the store's lock.
void retire_cells(const std::filesystem::path& store, std::span<const std::int64_t> cells,
                  std::span<const std::string> readers);

// The caller sees to it that a file has one writer at a time.
class StoreWriter {
 public:
  // Makes the file if need be, and enters the plan's cells.
  StoreWriter(const std::filesystem::path& path, const Plan& plan, Shard shard);
  ~StoreWriter();

  // All or nothing. A game that is there already stays as it is, unless it is worth_retrying.
  void add(std::span<const GameRow> rows);

 private:
  void enter(const Plan& plan, Shard shard);

  std::filesystem::path path_;
  std::unique_ptr<SQLite::Database> database_;
  std::vector<std::int64_t> cell_ids_;
};

}  // namespace kibitz::lab
