#include "process/process_tree.hpp"

#ifdef __linux__

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <string_view>

#include "process/limits.hpp"

namespace kibitz {
namespace {

template <class... Values>
int open_proc(fmt::format_string<Values...> pattern, Values&&... values) {
  std::array<char, 64> path{};
  fmt::format_to_n(path.data(), path.size() - 1, pattern, std::forward<Values>(values)...);
  return open(path.data(), O_RDONLY | O_CLOEXEC);
}

// The start of a file under /proc, read word by word.
class ProcWords {
 public:
  explicit ProcWords(int file) {
    const ssize_t count = read(file, bytes_.data(), bytes_.size());
    close(file);
    rest_ = {bytes_.data(), count > 0 ? static_cast<std::size_t>(count) : 0};
    // A program's name, in brackets, may hold spaces.
    if (const std::size_t name_end = rest_.rfind(") "); name_end != std::string_view::npos) {
      rest_.remove_prefix(name_end + 2);
    }
  }

  // Empty at the end. A word that the buffer cuts short is never given.
  std::string_view word(int skipped = 0) {
    std::string_view found;
    for (int i = 0; i <= skipped; ++i) {
      const std::size_t space = rest_.find(' ');
      if (space == std::string_view::npos) return {};
      found = rest_.substr(0, space);
      rest_.remove_prefix(space + 1);
    }
    return found;
  }

  // Goes on to the first word after `label`. False if there is no such label.
  bool skip_past(std::string_view label) {
    const std::size_t found = rest_.find(label);
    if (found == std::string_view::npos) return false;
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' ', found + label.size()), rest_.size()));
    return true;
  }

  std::int64_t number(int skipped = 0) { return number_in(word(skipped)); }

  static std::int64_t number_in(std::string_view text) {
    std::int64_t value = 0;
    std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), value);
    return value;
  }

 private:
  std::array<char, 4096> bytes_;
  std::string_view rest_;
};

template <class Visit>
void for_each_name(int folder, const Visit& visit) {
  alignas(dirent64) std::array<char, 2048> entries;
  while (true) {
    const long size = syscall(SYS_getdents64, folder, entries.data(), entries.size());
    if (size <= 0) break;
    for (long at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(entries.data() + at);
      at += entry->d_reclen;
      const std::string_view name = entry->d_name;
      if (name != "." && name != "..") visit(entry->d_name);
    }
  }
}

template <class Visit>
void for_each_thread(pid_t process, const Visit& visit) {
  const int folder = open_proc("/proc/{}/task", process);
  for_each_name(folder, [&](const char* name) { visit(ProcWords::number_in(name)); });
  close(folder);
}

template <class Visit>
void for_each_descendant(pid_t process, const Visit& visit, int depth = 0) {
  // So a chain of processes cannot grow out of sight without breaking that limit.
  if (depth > kMaxProcesses) return;
  for_each_thread(process, [&](std::int64_t thread) {
    ProcWords children(open_proc("/proc/{}/task/{}/children", process, thread));
    while (const auto child = static_cast<pid_t>(children.number())) {
      visit(child);
      for_each_descendant(child, visit, depth + 1);
    }
  });
}

struct ProcessStat {
  explicit ProcessStat(pid_t process) {
    constexpr int kFieldsBeforeChildTime = 13;
    constexpr int kFieldsBeforeResident = 6;
    ProcWords stat(open_proc("/proc/{}/stat", process));
    std::int64_t ticks = stat.number(kFieldsBeforeChildTime);
    ticks += stat.number();
    child_seconds = static_cast<double>(ticks) / static_cast<double>(sysconf(_SC_CLK_TCK));
    resident_bytes = stat.number(kFieldsBeforeResident) * sysconf(_SC_PAGESIZE);
  }

  // Of the children that it has waited for.
  double child_seconds;
  std::size_t resident_bytes;
};

void add_process_usage(pid_t process, TreeUsage& usage) {
  const ProcessStat stat(process);
  ++usage.processes;
  usage.resident_bytes += stat.resident_bytes;
  usage.cpu_seconds += stat.child_seconds;
  clockid_t clock = 0;
  timespec used{};
  if (clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &used) == 0) {
    usage.cpu_seconds +=
        static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
  }
  if (usage.busy) return;
  for_each_thread(process, [&](std::int64_t thread) {
    ProcWords thread_stat(open_proc("/proc/{}/task/{}/stat", process, thread));
    const std::string_view state = thread_stat.word();
    usage.busy = usage.busy || state == "R" || state == "D";
  });
}

// A process can make its shares unreadable. All its pages then count.
std::size_t proportional_bytes(pid_t process) {
  constexpr std::size_t kKilobyte = 1024;
  ProcWords rollup(open_proc("/proc/{}/smaps_rollup", process));
  if (!rollup.skip_past("\nPss:")) return ProcessStat(process).resident_bytes;
  return rollup.number() * kKilobyte;
}

// Takes the folder's size off `room`.
void charge_folder(int parent, const char* name, int depth, std::int64_t& room) {
  constexpr int kDeepest = 100;
  constexpr std::int64_t kBlockBytes = 512;
  constexpr std::int64_t kLeastBytes = 4096;
  const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (depth > kDeepest || (folder < 0 && errno == EACCES)) room = -1;
  if (folder < 0) return;
  for_each_name(folder, [&](const char* entry) {
    struct stat status{};
    if (room < 0) return;
    if (fstatat(folder, entry, &status, AT_SYMLINK_NOFOLLOW) != 0 && errno == EACCES) room = -1;
    room -= std::max<std::int64_t>(status.st_blocks * kBlockBytes, kLeastBytes);
    if (S_ISDIR(status.st_mode)) charge_folder(folder, entry, depth + 1, room);
  });
  close(folder);
}

}  // namespace

TreeUsage usage_below(pid_t root) {
  TreeUsage usage{.cpu_seconds = ProcessStat(root).child_seconds};
  for_each_descendant(root, [&](pid_t process) { add_process_usage(process, usage); });
  return usage;
}

std::size_t proportional_bytes_below(pid_t root) {
  std::size_t bytes = 0;
  for_each_descendant(root, [&](pid_t process) { bytes += proportional_bytes(process); });
  return bytes;
}

bool folder_exceeds(const char* folder, std::size_t bytes) {
  auto room = static_cast<std::int64_t>(bytes);
  charge_folder(AT_FDCWD, folder, 0, room);
  return room < 0;
}

void kill_own_children() {
  ProcWords children(open_proc("/proc/self/task/{}/children", getpid()));
  while (const auto child = static_cast<pid_t>(children.number())) kill(child, SIGKILL);
}

}  // namespace kibitz

#else

namespace kibitz {

TreeUsage usage_below(pid_t /*root*/) { return {}; }

std::size_t proportional_bytes_below(pid_t /*root*/) { return 0; }

bool folder_exceeds(const char* /*folder*/, std::size_t /*bytes*/) { return false; }

void kill_own_children() {}

}  // namespace kibitz

#endif
