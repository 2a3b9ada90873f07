#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

// Who may open a store, and how. SQLite's log works through shared memory, so a store that has one
// may be opened in place only on the machine that wrote it.

namespace kibitz::lab {

// "Kbtz", in the header of every store.
inline constexpr int kApplicationId = 0x4b62747a;

// The sole right to write to a store. It ends with the process, however that ends.
class StoreLock {
 public:
  // Nothing if another writer holds it. It waits for readers.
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

// The right to read a store, which keeps new writers away while it lasts.
class StoreAccess {
 public:
  explicit StoreAccess(const std::filesystem::path& store);
  StoreAccess(const StoreAccess&) = delete;
  StoreAccess& operator=(const StoreAccess&) = delete;
  ~StoreAccess();

  // Another machine is writing to it.
  [[nodiscard]] bool busy() const { return busy_; }
  // The store, or a private copy if it has a log that is not this machine's.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  // It has no log and cannot change.
  [[nodiscard]] bool frozen() const { return frozen_; }

 private:
  std::filesystem::path path_;
  std::filesystem::path copy_folder_;
  int file_ = -1;
  bool busy_ = false;
  bool frozen_ = false;
};

// It has a log that another machine left, so this one must not write to it.
bool left_by_another_machine(const std::filesystem::path& store);

enum class StoreFile : std::uint8_t { kOurs, kOtherDatabase, kUnreadable };
// By its first bytes. A missing or empty file counts as ours.
StoreFile kind_of_store(const std::filesystem::path& store);

// With its log.
void remove_store(const std::filesystem::path& store);

}  // namespace kibitz::lab
