#include "lab/store/folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace kibitz::lab {
namespace {

namespace fs = std::filesystem;

using HostName = std::array<char, 256>;

HostName this_host() {
  HostName name{};
  gethostname(name.data(), name.size() - 1);
  return name;
}

// Apart from the store, since closing any descriptor of a database drops SQLite's own locks. It
// holds the name of the machine that last took it.
fs::path lock_path(const fs::path& store) {
  return store.parent_path() / ('.' + store.filename().string() + ".lock");
}

void remove_store(const fs::path& store) {
  // The database goes first: a log without one is ignored, but one without its log may be torn.
  for (const char* suffix : {"", "-wal", "-shm", "-journal"}) fs::remove(store.string() + suffix);
}

}  // namespace

std::optional<StoreLock> StoreLock::take(const fs::path& store) {
  constexpr mode_t kAnyone = 0666;
  const int file = open(lock_path(store).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, kAnyone);
  const auto fail = [&] {
    return std::system_error(errno, std::generic_category(),
                             "cannot write " + printable(store.string()));
  };
  if (file < 0) throw fail();
  StoreLock lock(store, file);
  if (flock(file, LOCK_EX | LOCK_NB) != 0) {
    if (errno == EWOULDBLOCK) return {};
    throw fail();
  }
  const HostName host = this_host();
  if (pwrite(file, host.data(), host.size(), 0) < 0) throw fail();
  return lock;
}

StoreLock::StoreLock(StoreLock&& other) noexcept
    : store_(std::move(other.store_)), file_(std::exchange(other.file_, -1)) {}

StoreLock::~StoreLock() {
  if (file_ >= 0) close(file_);
}

StoreLock claim_store(const fs::path& folder, Shard shard) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (!fs::is_directory(folder)) {
    const std::string failure = "cannot make the folder " + printable(folder.string());
    if (error == std::errc::no_space_on_device) throw std::system_error(error, failure);
    throw InputError(fmt::format("{}: {}; give --out another", failure, error.message()));
  }
  const std::string stem =
      shard.whole() ? "results" : fmt::format("shard-{}-of-{}", shard.index, shard.count);
  for (int n = 1;; ++n) {
    const std::string name = n == 1 ? stem + ".sqlite" : fmt::format("{}.{}.sqlite", stem, n);
    if (auto lock = StoreLock::take(folder / name)) return std::move(*lock);
  }
}

std::vector<fs::path> stores_in(const fs::path& folder) {
  std::vector<fs::path> stores;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename().string();
    const bool ours = name.starts_with("results") || name.starts_with("shard-");
    if (ours && name.ends_with(".sqlite")) stores.push_back(entry.path());
  }
  std::ranges::sort(stores);
  return stores;
}

bool in_use_elsewhere(const fs::path& store) {
  const int file = open(lock_path(store).c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  HostName host{};
  const bool elsewhere = read(file, host.data(), host.size()) > 0 && host != this_host() &&
                         flock(file, LOCK_SH | LOCK_NB) != 0;
  close(file);
  return elsewhere;
}

void discard_stores(const StoreLock& own, Shard shard) {
  const std::string fellow = fmt::format("-of-{}.", shard.count);
  const std::string self = fmt::format("shard-{}-", shard.index);
  std::vector<StoreLock> doomed;
  for (const fs::path& store : stores_in(own.store().parent_path())) {
    const std::string name = store.filename().string();
    if (store.filename() == own.store().filename()) continue;
    if (name.find(fellow) != std::string::npos && !name.starts_with(self)) continue;
    if (auto lock = StoreLock::take(store)) {
      doomed.push_back(std::move(*lock));
    } else if (shard.whole()) {
      // Among shards, the holder may be a fellow that is removing it.
      throw InputError(fmt::format("another run is writing to {}; let it end before --fresh",
                                   printable(store.string())));
    }
  }
  for (const StoreLock& lock : doomed) remove_store(lock.store());
  remove_store(own.store());
}

}  // namespace kibitz::lab
