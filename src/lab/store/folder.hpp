#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "lab/design/manifest.hpp"

// A folder of results. Each running process writes to a store of its own, so shards on a network
// file system never share a database, and readers merge all that they find.

namespace kibitz::lab {

// The sole right to write to a store. It ends with the process, however that ends.
class StoreLock {
 public:
  // Nothing if another holds it.
  static std::optional<StoreLock> take(const std::filesystem::path& store);

  StoreLock(StoreLock&& other) noexcept;
  StoreLock& operator=(StoreLock&&) = delete;
  ~StoreLock();

  [[nodiscard]] const std::filesystem::path& store() const { return store_; }

 private:
  StoreLock(std::filesystem::path store, int file) : store_(std::move(store)), file_(file) {}

  std::filesystem::path store_;
  int file_;
};

// Makes the folder if need be, and takes the first of the shard's stores that is not in use.
StoreLock claim_store(const std::filesystem::path& folder, Shard shard);

// In the order of their names. None if there is no such folder.
std::vector<std::filesystem::path> stores_in(const std::filesystem::path& folder);

// SQLite's log cannot be shared between machines, so such a store must not be opened.
bool in_use_elsewhere(const std::filesystem::path& store);

// Removes the stores beside `own`, and `own` itself, but not those of the shard's fellows, which
// may have started already. Throws InputError, and removes nothing, if one is in use.
void discard_stores(const StoreLock& own, Shard shard);

}  // namespace kibitz::lab
