#include "lab/store/store_access.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <system_error>
#include <thread>
#include <tuple>
#include <utility>

#include "base/text.hpp"

namespace kibitz::lab {
namespace {

using HostName = std::array<char, 256>;
constexpr mode_t kLockPermissions = 0666;
constexpr std::array kLogSuffixes = {"-wal", "-journal"};

HostName this_host() {
  HostName name{};
  gethostname(name.data(), name.size() - 1);
  return name;
}

// Apart from the store, since closing any descriptor of a database drops SQLite's own locks. It
// names the machine of the writer, or of the last one if that left a log.
std::filesystem::path lock_path(const std::filesystem::path& store) {
  return store.parent_path() / ('.' + store.filename().string() + ".lock");
}

bool last_written_here(const std::filesystem::path& store) {
  HostName host{};
  std::ifstream(lock_path(store), std::ios::binary).read(host.data(), host.size());
  return host == this_host();
}

bool has_log(const std::filesystem::path& store) {
  return std::ranges::any_of(kLogSuffixes, [&](const char* suffix) {
    std::error_code ignored;
    return std::filesystem::exists(store.string() + suffix, ignored);
  });
}

bool has_writer(const std::filesystem::path& store) {
  const int file = open(lock_path(store).c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  const bool held = flock(file, LOCK_SH | LOCK_NB) != 0;
  close(file);
  return held;
}

}  // namespace

std::optional<StoreLock> StoreLock::take(const std::filesystem::path& store) {
  constexpr std::chrono::milliseconds kPause{20};
  constexpr int kMostPauses = 500;
  const int file = open(lock_path(store).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, kLockPermissions);
  const auto failure = [&] {
    const std::system_error error(errno, std::generic_category(),
                                  "cannot write " + printable(store.string()));
    if (file >= 0) close(file);
    return error;
  };
  if (file < 0) throw failure();
  for (int pauses = 0; flock(file, LOCK_EX | LOCK_NB) != 0; ++pauses) {
    if (errno != EWOULDBLOCK) throw failure();
    if (pauses == kMostPauses || has_writer(store)) {
      close(file);
      return {};
    }
    std::this_thread::sleep_for(kPause);
  }
  const HostName host = this_host();
  if (pwrite(file, host.data(), host.size(), 0) < 0) throw failure();
  return StoreLock(store, file);
}

StoreLock::StoreLock(StoreLock&& other) noexcept
    : store_(std::move(other.store_)), file_(std::exchange(other.file_, -1)) {}

StoreLock::~StoreLock() {
  if (file_ < 0) return;
  // Or a reader here could take the next writer for one of this machine's, before it has signed.
  if (!has_log(store_)) std::ignore = ftruncate(file_, 0);
  close(file_);
}

StoreAccess::StoreAccess(const std::filesystem::path& store)
    : path_(store),
      file_(open(lock_path(store).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, kLockPermissions)) {
  const bool writable = file_ >= 0;
  if (!writable) file_ = open(lock_path(store).c_str(), O_RDONLY | O_CLOEXEC);
  if (file_ >= 0 && flock(file_, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    busy_ = !last_written_here(store);
    return;
  }
  frozen_ = !has_log(store);
  if (frozen_) return;
  // Recovering from a crash writes, so no other machine may be copying the file meanwhile.
  if (writable && last_written_here(store) && flock(file_, LOCK_EX | LOCK_NB) == 0) return;
  if (file_ >= 0) flock(file_, LOCK_SH | LOCK_NB);
  std::string folder = (std::filesystem::temp_directory_path() / "kibitz-store-XXXXXX").string();
  if (mkdtemp(folder.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot copy " + printable(store.string()));
  }
  copy_folder_ = folder;
  path_ = copy_folder_ / "store";
  std::filesystem::copy_file(store, path_);
  for (const char* suffix : kLogSuffixes) {
    const std::string log = store.string() + suffix;
    if (std::filesystem::exists(log)) std::filesystem::copy_file(log, path_.string() + suffix);
  }
}

StoreAccess::~StoreAccess() {
  std::error_code ignored;
  if (!copy_folder_.empty()) std::filesystem::remove_all(copy_folder_, ignored);
  if (file_ >= 0) close(file_);
}

bool left_by_another_machine(const std::filesystem::path& store) {
  return has_log(store) && !last_written_here(store);
}

StoreFile kind_of_store(const std::filesystem::path& store) {
  constexpr std::size_t kIdOffset = 68;
  constexpr std::uintmax_t kPageBytes = 16384;
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(store, error);
  // Opening the file would drop the locks of a writer in this process.
  if (error || size == 0 || has_writer(store)) return StoreFile::kOurs;
  std::string header(kIdOffset + 4, '\0');
  std::ifstream(store, std::ios::binary).read(header.data(), std::ssize(header));
  if (!header.starts_with("SQLite format 3")) return StoreFile::kUnreadable;
  // After a crash, a store of version 1 may have all but an empty first page in its log.
  const bool all_in_log =
      size == kPageBytes && has_log(store) && std::filesystem::exists(lock_path(store), error);
  return header.ends_with("Kbtz") || all_in_log ? StoreFile::kOurs : StoreFile::kOtherDatabase;
}

void remove_store(const std::filesystem::path& store) {
  // The database goes first: a log without one is ignored, but one without its log may be torn.
  for (const char* suffix : {"", "-wal", "-shm", "-journal"}) {
    std::filesystem::remove(store.string() + suffix);
  }
}

}  // namespace kibitz::lab
