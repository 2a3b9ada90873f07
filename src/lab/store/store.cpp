#include "lab/store/store.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <chrono>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "process/limits.hpp"

namespace kibitz::lab {
namespace {

constexpr int kBusyMilliseconds = 120'000;

// A game's id holds its cell and deal, so the table is its own index.
constexpr const char* kSchema = R"(
CREATE TABLE header (description TEXT NOT NULL);
CREATE TABLE files (digest TEXT PRIMARY KEY, contents BLOB NOT NULL);
CREATE TABLE cells (
  id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, description TEXT NOT NULL,
  planned_at INTEGER NOT NULL, place INTEGER NOT NULL);
CREATE TABLE games (
  id INTEGER PRIMARY KEY, payoffs TEXT NOT NULL, score REAL, turns INTEGER NOT NULL,
  ending TEXT NOT NULL, measures TEXT NOT NULL, tags TEXT NOT NULL, cpu_seconds REAL NOT NULL,
  seat_cpu_seconds TEXT NOT NULL, history BLOB NOT NULL,
  fault_seats INTEGER, fault_cause TEXT, fault_detail TEXT);
CREATE TABLE logs (
  game INTEGER NOT NULL, seat INTEGER NOT NULL, text BLOB NOT NULL, PRIMARY KEY (game, seat));
CREATE VIEW results AS SELECT id >> 32 AS cell, id & 0xffffffff AS deal, * FROM games;
)";

// What version 2 adds to that.
constexpr const char* kReadsTable = R"(
CREATE TABLE IF NOT EXISTS reads (
  reader TEXT NOT NULL, kind TEXT NOT NULL, path TEXT NOT NULL, fingerprint TEXT NOT NULL,
  PRIMARY KEY (reader, kind, path, fingerprint)) WITHOUT ROWID;
)";

// As worth_retrying, in SQL.
std::string retry_condition() {
  return fmt::format("ifnull(instr(fault_cause, '{}') OR instr(fault_cause, '{}'), 0)",
                     cause::kBuild, cause::kStart);
}

std::int64_t game_id(std::int64_t cell, std::uint32_t deal) { return (cell << 32) + deal; }

// As a JSON array, which SQL can take apart.
void write_numbers(const std::vector<double>& numbers, std::string& text) {
  constexpr double kLargestWhole = 1e9;
  text = "[";
  for (const double number : numbers) {
    if (text.size() > 1) text += ',';
    if (std::abs(number) < kLargestWhole && number == std::floor(number)) {
      text += fmt::format_int(static_cast<int>(number)).c_str();
    } else {
      text += fmt::to_string(std::isfinite(number) ? number : 0);
    }
  }
  text += ']';
}

template <class Visit>
void each_part(std::string_view text, char separator, const Visit& visit) {
  while (!text.empty()) {
    const std::size_t length = std::min(text.find(separator), text.size());
    visit(text.substr(0, length));
    text.remove_prefix(std::min(length + 1, text.size()));
  }
}

void read_numbers(std::string_view text, std::vector<double>& numbers) {
  numbers.clear();
  if (text.size() < 2) return;
  each_part(text.substr(1, text.size() - 2), ',', [&](std::string_view part) {
    const std::optional<double> number = parse_number(part);
    if (!number) throw InputError("the store is damaged: a game's numbers cannot be read");
    numbers.push_back(*number);
  });
}

void read_row(SQLite::Statement& query, GameRow& row) {
  Outcome& outcome = row.result.outcome;
  int column = 0;
  const auto next = [&] { return query.getColumn(column++); };
  row.deal = static_cast<std::uint32_t>(next().getInt64());
  read_numbers(next().getText(), outcome.payoffs);
  outcome.score = next().getDouble();
  outcome.turns = next().getInt();
  outcome.ending = next().getText();
  read_numbers(next().getText(), outcome.measures);
  outcome.tags.clear();
  each_part(next().getText(), '\n', [&](std::string_view tag) { outcome.tags.emplace_back(tag); });
  row.cpu_seconds = next().getDouble();
  read_numbers(next().getText(), row.seat_cpu_seconds);
  row.history = next().getString();
  row.result.fault.reset();
  if (const SQLite::Column seats = next(); !seats.isNull()) {
    row.result.fault = Fault{Seats::from_word(static_cast<std::uint8_t>(seats.getInt())),
                             next().getString(), next().getString()};
  }
  if (outcome.payoffs.empty()) throw InputError("the store is damaged: a game has no result");
}

void bind_bytes(SQLite::Statement& statement, int index, const std::string& bytes) {
  statement.bindNoCopy(index, bytes.data(), static_cast<int>(bytes.size()));
}

void run_again(SQLite::Statement& statement) {
  statement.exec();
  statement.reset();
}

// False for a file with nothing in it yet.
bool holds_store(SQLite::Database& database) {
  if (database.execAndGet("SELECT count(*) FROM sqlite_master").getInt() == 0) return false;
  if (database.execAndGet("PRAGMA application_id").getInt() != kApplicationId) {
    throw InputError("this database does not hold Kibitz results");
  }
  const int version = database.execAndGet("PRAGMA user_version").getInt();
  if (version > kStoreVersion) {
    throw InputError(fmt::format("store version {} needs a newer Kibitz; this one reads up to {}",
                                 version, kStoreVersion));
  }
  return true;
}

// Runs `work`, and puts the file's name to whatever goes wrong with it.
template <class Work>
auto with_store(const std::filesystem::path& path, std::string_view verb, const Work& work) {
  const std::string name = printable(path.string());
  try {
    return at_place(name, work);
  } catch (const SQLite::Exception& error) {
    const int code = error.getErrorCode();
    if (code == SQLITE_NOTADB || code == SQLITE_CORRUPT || code == SQLITE_ERROR) {
      throw InputError(
          fmt::format("{}: this is damaged or no store of results ({})", name, error.what()));
    }
    const bool full = code == SQLITE_FULL || code == SQLITE_IOERR;
    throw std::runtime_error(fmt::format(
        "cannot {} {}: {}{}", verb, name, error.what(),
        full ? ". If the disk is full, make room: the same command then goes on from here" : ""));
  }
}

std::unique_ptr<SQLite::Database> open_database(const std::filesystem::path& path, int flags) {
  // An absolute path is never taken for a URI.
  return std::make_unique<SQLite::Database>(std::filesystem::absolute(path).string(),
                                            SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX | flags,
                                            kBusyMilliseconds);
}

// SQLite then makes no log and no shared memory, and takes no lock of its own.
std::unique_ptr<SQLite::Database> open_frozen(const std::filesystem::path& path) {
  std::string name = replaced(std::filesystem::absolute(path).string(), "%", "%25");
  name = replaced(replaced(name, "?", "%3f"), "#", "%23");
  return std::make_unique<SQLite::Database>(
      "file://" + name + "?immutable=1",
      SQLite::OPEN_READONLY | SQLite::OPEN_URI | SQLite::OPEN_NOMUTEX);
}

void bring_up_to_date(SQLite::Database& database) {
  database.exec(fmt::format("PRAGMA user_version = {}; {}", kStoreVersion, kReadsTable));
}

}  // namespace

bool worth_retrying(const GameRow& row) {
  const std::optional<Fault>& fault = row.result.fault;
  return fault && (fault->cause.find(cause::kBuild) != std::string::npos ||
                   fault->cause.find(cause::kStart) != std::string::npos);
}

void retire_cells(const std::filesystem::path& store, std::span<const std::int64_t> cells,
                  std::span<const std::string> readers) {
  with_store(store, "write", [&] {
    const auto database = open_database(store, 0);
    SQLite::Transaction transaction(*database, SQLite::TransactionBehavior::IMMEDIATE);
    bring_up_to_date(*database);
    SQLite::Statement retire(*database, "UPDATE cells SET key = key || '!' || id WHERE id = ?");
    for (const std::int64_t cell : cells) {
      retire.bind(1, cell);
      run_again(retire);
    }
    SQLite::Statement forget(*database, "DELETE FROM reads WHERE reader = ?");
    for (const std::string& reader : readers) {
      forget.bind(1, reader);
      run_again(forget);
    }
    transaction.commit();
  });
}

StoreReader::StoreReader(const std::filesystem::path& path) : path_(path), access_(path) {
  if (busy()) return;
  with_store(path_, "read", [&] {
    database_ = access_.frozen() ? open_frozen(access_.path()) : open_database(access_.path(), 0);
    database_->exec("BEGIN");
    if (!holds_store(*database_)) return;
    header_ = parse_header(database_->execAndGet("SELECT description FROM header").getString());
  });
}

StoreReader::~StoreReader() = default;

std::vector<StoredCell> StoreReader::cells() const {
  return with_store(path_, "read", [&] {
    std::vector<StoredCell> cells;
    SQLite::Statement query(
        *database_,
        "SELECT description, id, planned_at, place FROM cells WHERE NOT instr(key, '!')");
    while (query.executeStep()) {
      cells.push_back({parse_cell(query.getColumn(0).getString()), query.getColumn(1).getInt64(),
                       query.getColumn(2).getInt64(), query.getColumn(3).getInt64()});
    }
    return cells;
  });
}

std::string StoreReader::file(const std::string& digest) const {
  return with_store(path_, "read", [&] {
    SQLite::Statement query(*database_, "SELECT contents FROM files WHERE digest = ?");
    query.bind(1, digest);
    if (!query.executeStep()) throw InputError("the store is damaged: a file is missing");
    return query.getColumn(0).getString();
  });
}

std::vector<PlayerRead> StoreReader::reads() const {
  return with_store(path_, "read", [&] {
    std::vector<PlayerRead> reads;
    if (!database_->tableExists("reads")) return reads;
    SQLite::Statement query(*database_, "SELECT reader, kind, path, fingerprint FROM reads");
    while (query.executeStep()) {
      reads.push_back({query.getColumn(0).getString(),
                       {FileRead::Kind{*query.getColumn(1).getText()},
                        query.getColumn(2).getString(), query.getColumn(3).getString()}});
    }
    return reads;
  });
}

void StoreReader::each_deal(std::int64_t cell,
                            const std::function<void(std::uint32_t)>& visit) const {
  with_store(path_, "read", [&] {
    SQLite::Statement query(
        *database_, "SELECT id FROM games WHERE id >= ? AND id < ? AND NOT " + retry_condition());
    query.bind(1, game_id(cell, 0));
    query.bind(2, game_id(cell, kMaxGamesInCell));
    while (query.executeStep()) visit(static_cast<std::uint32_t>(query.getColumn(0).getInt64()));
  });
}

void StoreReader::each_game(std::int64_t cell, Deals deals,
                            const std::function<void(const GameRow&)>& visit) const {
  with_store(path_, "read", [&] {
    SQLite::Statement query(*database_, "SELECT * FROM games WHERE id >= ? AND id < ? ORDER BY id");
    query.bind(1, game_id(cell, deals.begin));
    query.bind(2, game_id(cell, deals.end));
    GameRow row;
    while (query.executeStep()) {
      read_row(query, row);
      visit(row);
    }
  });
}

std::vector<GameLog> StoreReader::logs(std::int64_t cell, std::uint32_t deal) const {
  return with_store(path_, "read", [&] {
    std::vector<GameLog> logs;
    SQLite::Statement query(*database_, "SELECT seat, text FROM logs WHERE game = ? ORDER BY seat");
    query.bind(1, game_id(cell, deal));
    while (query.executeStep()) {
      logs.push_back({query.getColumn(0).getInt(), query.getColumn(1).getString()});
    }
    return logs;
  });
}

StoreWriter::StoreWriter(const std::filesystem::path& path, const Plan& plan, Shard shard)
    : path_(path) {
  with_store(path_, "write", [&] {
    database_ = open_database(path, SQLite::OPEN_CREATE);
    const bool is_new = !holds_store(*database_);
    if (plan.header.seed.is_secret()) {
      std::error_code ignored;
      using std::filesystem::perms;
      std::filesystem::permissions(path, perms::owner_read | perms::owner_write, ignored);
    }
    // Before there is a log, so that the file's own first bytes say whose it is.
    if (is_new)
      database_->exec(
          fmt::format("PRAGMA page_size = 16384; PRAGMA application_id = {}", kApplicationId));
    // Large pages suit rows that are only ever added. A commit survives the end of the process
    // without waiting for the disk; a power cut can lose the last ones, but breaks nothing.
    database_->exec(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
        "PRAGMA cache_size = -16384");
    SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    if (is_new) database_->exec(kSchema);
    bring_up_to_date(*database_);
    enter(plan, shard);
    transaction.commit();
  });
}

StoreWriter::~StoreWriter() {
  // Leaves one plain file, which can be copied and read from a read-only folder. If a reader or a
  // full disk prevents that, the log stays and the next to open the file takes it up.
  database_->setBusyTimeout(0);
  database_->tryExec("PRAGMA journal_mode = DELETE");
}

void StoreWriter::enter(const Plan& plan, Shard shard) {
  Header header = plan.header;
  header.shard = shard;
  database_->exec("DELETE FROM header");
  SQLite::Statement describe(*database_, "INSERT INTO header VALUES (?)");
  describe.bind(1, header_text(header));
  describe.exec();

  SQLite::Statement keep(*database_, "INSERT OR IGNORE INTO files VALUES (?, ?)");
  for (const auto& [digest, contents] : plan.files) {
    keep.bind(1, digest);
    bind_bytes(keep, 2, contents);
    run_again(keep);
  }

  const auto since_epoch = std::chrono::system_clock::now().time_since_epoch();
  const std::int64_t now = std::chrono::floor<std::chrono::microseconds>(since_epoch).count();
  SQLite::Statement insert(*database_,
                           "INSERT INTO cells VALUES (NULL, ?1, ?2, ?3, ?4) ON CONFLICT (key) "
                           "DO UPDATE SET description = ?2, planned_at = ?3, place = ?4");
  SQLite::Statement find(*database_, "SELECT id FROM cells WHERE key = ?");
  for (const Cell& cell : plan.cells) {
    insert.bind(1, cell.key());
    insert.bind(2, cell_text(cell));
    insert.bind(3, now);
    insert.bind(4, static_cast<std::int64_t>(cell_ids_.size()));
    run_again(insert);
    find.bind(1, cell.key());
    find.executeStep();
    cell_ids_.push_back(find.getColumn(0).getInt64());
    find.reset();
  }
}

void StoreWriter::add(std::span<const GameRow> rows) {
  with_store(path_, "write", [&] {
    SQLite::Transaction transaction(*database_, SQLite::TransactionBehavior::IMMEDIATE);
    SQLite::Statement game(*database_,
                           "INSERT OR IGNORE INTO games VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?)");
    SQLite::Statement log(*database_, "INSERT OR IGNORE INTO logs VALUES (?, ?, ?)");
    SQLite::Statement read(*database_, "INSERT OR IGNORE INTO reads VALUES (?, ?, ?, ?)");
    SQLite::Statement retry(*database_, "DELETE FROM games WHERE id = ? AND " + retry_condition());
    SQLite::Statement drop_logs(*database_, "DELETE FROM logs WHERE game = ?");
    std::string payoffs;
    std::string measures;
    std::string seat_cpu;
    std::string tags;
    for (const GameRow& row : rows) {
      const auto& [outcome, fault] = row.result;
      write_numbers(outcome.payoffs, payoffs);
      write_numbers(outcome.measures, measures);
      write_numbers(row.seat_cpu_seconds, seat_cpu);
      tags.clear();
      for (const std::string& tag : outcome.tags) tags.append(tags.empty() ? "" : "\n").append(tag);
      const std::int64_t id = game_id(cell_ids_.at(row.cell), row.deal);
      game.bind(1, id);
      game.bindNoCopy(2, payoffs);
      game.bind(3, outcome.score);
      game.bind(4, outcome.turns);
      game.bindNoCopy(5, outcome.ending);
      game.bindNoCopy(6, measures);
      game.bindNoCopy(7, tags);
      game.bind(8, row.cpu_seconds);
      game.bindNoCopy(9, seat_cpu);
      bind_bytes(game, 10, row.history);
      if (fault) {
        game.bind(11, int{fault->seats.word()});
        game.bindNoCopy(12, fault->cause);
        game.bindNoCopy(13, fault->detail);
      }
      if (game.exec() == 0) {
        retry.bind(1, id);
        drop_logs.bind(1, id);
        if (retry.exec() > 0) {
          run_again(drop_logs);
          game.reset();
          game.exec();
        }
        retry.reset();
      }
      game.reset();
      for (const auto& [reader, input] : row.reads) {
        SQLite::bind(read, reader, std::string(1, static_cast<char>(input.kind)), input.path,
                     input.fingerprint);
        run_again(read);
      }
      if (fault) game.clearBindings();
      for (const GameLog& entry : row.logs) {
        log.bind(1, id);
        log.bind(2, entry.seat);
        bind_bytes(log, 3, entry.text);
        run_again(log);
      }
    }
    transaction.commit();
  });
}

}  // namespace kibitz::lab
