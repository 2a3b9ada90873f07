#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "server/net/transport.hpp"

// The site's SQLite file. Writes are queued and committed in groups on a thread of their own, so
// the loop never waits for the disk. Whatever the site sends goes through `then`: nobody learns of
// anything that a crash could still take away.

namespace kibitz::server {

using Value = std::variant<std::monostate, std::int64_t, std::string>;
using Values = std::vector<Value>;

class Row {
 public:
  explicit Row(Values values) : values_(std::move(values)) {}

  // Null gives 0 and "".
  [[nodiscard]] std::int64_t integer(std::size_t column) const;
  [[nodiscard]] const std::string& text(std::size_t column) const;

 private:
  Values values_;
};

// Takes from other users their rights to a folder of ours. One that is for all to share, such as
// /tmp, is left as it is.
void close_to_others(const std::filesystem::path& folder);

class Database {
 public:
  // Creates `folder` if need be, and closes it to others. Throws InputError if another server has
  // it, or its file is not one of ours. A write that fails later throws from a task of `loop`.
  Database(const std::filesystem::path& folder, Loop& loop);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  // Commits what is queued.
  ~Database();

  [[nodiscard]] std::filesystem::path folder() const;

  // Each part of the site has its own tables and its own version of them. `versions` has the SQL
  // that makes version 1, and then the SQL that leads to each later one. Those that the file lacks
  // are run, all or none. Call this before the first write. Throws InputError if the file has a
  // later version.
  void require_tables(const std::string& part, const std::vector<std::string>& versions);

  // One statement, with a value for each "?". Those of one task of the loop are committed together.
  void write(std::string sql, Values values = {});
  // After those writes, leaves no trace in the files of what has been deleted. It rewrites the
  // whole file, and nothing else is saved meanwhile.
  void scrub();
  // Runs `task` once all writes of this and earlier tasks are on disk. Order is kept.
  void then(std::function<void()> task);

  // Sees only what is on disk.
  [[nodiscard]] std::vector<Row> query(const std::string& sql, const Values& values = {}) const;

  // Stands for the writes so far, to ask later whether they are on disk.
  [[nodiscard]] std::uint64_t ticket() const;
  [[nodiscard]] bool on_disk(std::uint64_t ticket) const;
  [[nodiscard]] bool idle() const;

 private:
  class Inner;
  std::shared_ptr<Inner> inner_;
};

}  // namespace kibitz::server
