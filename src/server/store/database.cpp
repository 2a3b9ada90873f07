#include "server/store/database.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <condition_variable>
#include <cstring>
#include <mutex>
#include <optional>
#include <thread>
#include <unordered_map>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "process/child.hpp"

namespace kibitz::server {
namespace {

// "Kbzs".
constexpr int kSiteApplicationId = 0x4b627a73;
constexpr int kBusyMilliseconds = 60'000;
// The log grows for as long as a backup is reading, and would never shrink by itself.
constexpr int kLogBytesKept = 16 << 20;

// The file holds tokens and decks, so only its owner may read it.
Descriptor open_private(const std::filesystem::path& file) {
  std::error_code ignored;
  std::filesystem::create_directories(file.parent_path(), ignored);
  const int number = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (number < 0) {
    throw InputError(fmt::format("{}: cannot keep the site's data there: {}",
                                 printable(file.parent_path().string()), std::strerror(errno)));
  }
  return Descriptor(number);
}

Descriptor claim_folder(const std::filesystem::path& folder) {
  Descriptor lock = open_private(folder / "lock");
  // A server that was just killed may take a moment to let go.
  constexpr int kTries = 20;
  for (int tries = 1; flock(lock.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
       ++tries) {
    if (tries == kTries) {
      throw InputError(printable(folder.string()) +
                       ": another server is using this folder; choose another with --data");
    }
    std::this_thread::sleep_for(Milliseconds(50));
  }
  close_to_others(folder);
  // A restored backup may have any mode. SQLite gives its log the mode of this file.
  fchmod(open_private(folder / "site.sqlite").number(), S_IRUSR | S_IWUSR);
  return lock;
}

}  // namespace

void close_to_others(const std::filesystem::path& folder) {
  struct stat status{};
  if (stat(folder.c_str(), &status) != 0 || status.st_uid != geteuid() ||
      (status.st_mode & S_ISVTX) != 0)
    return;
  chmod(folder.c_str(), status.st_mode & S_IRWXU);
}

// One connection, with its prepared statements.
class SqlConnection {
 public:
  explicit SqlConnection(const std::filesystem::path& file)
      : database(file.string(), SQLite::OPEN_READWRITE, kBusyMilliseconds) {}

  std::vector<Row> run(const std::string& sql, const Values& values) {
    SQLite::Statement& statement = statements_.try_emplace(sql, database, sql).first->second;
    statement.tryReset();
    int index = 0;
    for (const Value& value : values) {
      ++index;
      if (const auto* number = std::get_if<std::int64_t>(&value)) {
        statement.bind(index, *number);
      } else if (const auto* text = std::get_if<std::string>(&value)) {
        statement.bind(index, *text);
      } else {
        statement.bind(index);
      }
    }
    std::vector<Row> rows;
    while (statement.executeStep()) {
      Values row;
      for (int i = 0; i < statement.getColumnCount(); ++i) {
        const SQLite::Column column = statement.getColumn(i);
        row.push_back(column.isNull()      ? Value()
                      : column.isInteger() ? Value(column.getInt64())
                                           : Value(column.getString()));
      }
      rows.emplace_back(std::move(row));
    }
    statement.reset();
    return rows;
  }

  SQLite::Database database;

 private:
  std::unordered_map<std::string, SQLite::Statement> statements_;
};

std::int64_t Row::integer(std::size_t column) const {
  const auto* number = std::get_if<std::int64_t>(&values_.at(column));
  return number != nullptr ? *number : 0;
}

const std::string& Row::text(std::size_t column) const {
  static const std::string none;
  const auto* text = std::get_if<std::string>(&values_.at(column));
  return text != nullptr ? *text : none;
}

class Database::Inner : public std::enable_shared_from_this<Inner> {
 public:
  struct Batch {
    std::vector<std::pair<std::string, Values>> writes;
    bool scrub = false;
  };

  Inner(const std::filesystem::path& folder, Loop& loop)
      : file(folder / "site.sqlite"),
        lock(claim_folder(folder)),
        writer(file),
        reader(file),
        loop_(&loop) {
    SQLite::Database& database = writer.database;
    if (database.execAndGet("SELECT count(*) FROM sqlite_master").getInt() != 0 &&
        database.execAndGet("PRAGMA application_id").getInt() != kSiteApplicationId) {
      throw InputError(printable(file.string()) + ": this database is not a Kibitz site's");
    }
    // A mode that cannot be had is no error: the answer is then the old one.
    if (database.execAndGet("PRAGMA journal_mode = WAL").getString() != "wal") {
      throw InputError(printable(folder.string()) +
                       ": SQLite cannot keep its log there; choose a local folder with --data");
    }
    database.exec(fmt::format(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA journal_size_limit = {};"
        "PRAGMA secure_delete = ON; PRAGMA application_id = {};"
        "CREATE TABLE IF NOT EXISTS versions (part TEXT PRIMARY KEY, version INTEGER NOT NULL)",
        kLogBytesKept, kSiteApplicationId));
    thread_ = std::thread([this] { serve(); });
  }

  // Sees to it that `flush` runs after the current task.
  void wake() {
    if (std::exchange(busy, true)) return;
    loop_->post([weak = weak_from_this()] {
      if (const auto self = weak.lock()) self->flush();
    });
  }

  void close() {
    {
      const std::scoped_lock guard(mutex_);
      last_ = std::move(queued);
    }
    handed_.notify_one();
    thread_.join();
  }

  std::filesystem::path file;
  Descriptor lock;
  SqlConnection writer;
  SqlConnection reader;
  Batch queued;
  std::vector<std::function<void()>> tasks;
  std::uint64_t written = 0;
  std::uint64_t committed = 0;
  bool busy = false;

 private:
  void flush() {
    released_ = std::exchange(tasks, {});
    committing_ = written;
    if (queued.writes.empty()) return release();
    const std::scoped_lock guard(mutex_);
    batch_ = std::exchange(queued, {});
    handed_.notify_one();
  }

  void release() {
    committed = committing_;
    busy = false;
    if (!tasks.empty() || !queued.writes.empty()) wake();
    for (const auto& task : std::exchange(released_, {})) task();
  }

  void commit(const Batch& batch) {
    writer.run("BEGIN IMMEDIATE", {});
    for (const auto& [sql, values] : batch.writes) writer.run(sql, values);
    writer.run("COMMIT", {});
    if (!batch.scrub) return;
    // secure_delete misses the copies that a row leaves when it moves between pages.
    writer.database.exec("VACUUM");
    constexpr int kBriefly = 200;
    empty_log(kBriefly);
  }

  // A reader stands in the way of this, and no move is saved meanwhile. So it soon gives up, which
  // SQLite reports in a column and not as an error, and `serve` tries again.
  void empty_log(int patience) {
    writer.database.setBusyTimeout(patience);
    log_has_traces_ = writer.run("PRAGMA wal_checkpoint(TRUNCATE)", {}).at(0).integer(0) != 0;
    writer.database.setBusyTimeout(kBusyMilliseconds);
  }

  void serve() try {
    std::unique_lock guard(mutex_);
    while (true) {
      const auto handed = [&] { return batch_ || last_; };
      while (log_has_traces_) {
        guard.unlock();
        empty_log(0);
        guard.lock();
        if (handed_.wait_for(guard, std::chrono::seconds(1), handed)) break;
      }
      handed_.wait(guard, handed);
      if (!batch_) return commit(*last_);
      const Batch batch = *std::exchange(batch_, {});
      guard.unlock();
      commit(batch);
      loop_->post([weak = weak_from_this()] {
        if (const auto self = weak.lock()) self->release();
      });
      guard.lock();
    }
  } catch (const std::exception& error) {
    // Going on would mean acknowledging moves that are not kept.
    loop_->post([message = fmt::format("cannot write to {}: {}; all that was acknowledged is safe",
                                       printable(file.string()), error.what())] {
      throw std::runtime_error(message);
    });
  }

  Loop* loop_;
  std::vector<std::function<void()>> released_;
  std::uint64_t committing_ = 0;
  // The writing thread's own.
  bool log_has_traces_ = false;

  std::mutex mutex_;
  std::condition_variable handed_;
  std::optional<Batch> batch_;
  std::optional<Batch> last_;
  std::thread thread_;
};

Database::Database(const std::filesystem::path& folder, Loop& loop) try
    : inner_(std::make_shared<Inner>(folder, loop)) {
} catch (const SQLite::Exception& error) {
  throw InputError(fmt::format("{}: {}; restore a backup, or choose another folder with --data",
                               printable((folder / "site.sqlite").string()), error.what()));
}

Database::~Database() { inner_->close(); }

std::filesystem::path Database::folder() const { return inner_->file.parent_path(); }

void Database::require_tables(const std::string& part, const std::vector<std::string>& versions) {
  const std::vector<Row> found = query("SELECT version FROM versions WHERE part = ?", {part});
  const std::int64_t stored = found.empty() ? 0 : std::max<std::int64_t>(found[0].integer(0), 1);
  const std::int64_t latest = std::ssize(versions);
  if (stored > latest) {
    throw InputError(
        fmt::format("{}: version {} of its {} needs a newer Kibitz; this one reads up to {}",
                    printable(inner_->file.string()), stored, part, latest));
  }
  if (stored == latest) return;
  SQLite::Transaction transaction(inner_->writer.database);
  for (std::int64_t next = stored; next < latest; ++next)
    inner_->writer.database.exec(versions[next]);
  inner_->writer.run("REPLACE INTO versions VALUES (?, ?)", {part, latest});
  transaction.commit();
}

void Database::write(std::string sql, Values values) {
  inner_->queued.writes.emplace_back(std::move(sql), std::move(values));
  ++inner_->written;
  inner_->wake();
}

void Database::scrub() { inner_->queued.scrub = true; }

void Database::then(std::function<void()> task) {
  inner_->tasks.push_back(std::move(task));
  inner_->wake();
}

std::vector<Row> Database::query(const std::string& sql, const Values& values) const {
  return inner_->reader.run(sql, values);
}

std::uint64_t Database::ticket() const { return inner_->written; }

bool Database::on_disk(std::uint64_t ticket) const { return inner_->committed >= ticket; }

bool Database::idle() const { return !inner_->busy; }

}  // namespace kibitz::server
