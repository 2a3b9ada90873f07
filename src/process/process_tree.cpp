#include "process/process_tree.hpp"

#ifdef __linux__

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <string_view>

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

  std::int64_t number(int skipped = 0) { return number_in(word(skipped)); }

  static std::int64_t number_in(std::string_view text) {
    std::int64_t value = 0;
    std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), value);
    return value;
  }

 private:
  std::array<char, 2048> bytes_;
  std::string_view rest_;
};

template <class Visit>
void for_each_thread(pid_t process, const Visit& visit) {
  const int folder = open_proc("/proc/{}/task", process);
  alignas(dirent64) std::array<char, 2048> entries;
  while (true) {
    const long size = syscall(SYS_getdents64, folder, entries.data(), entries.size());
    if (size <= 0) break;
    for (long at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(entries.data() + at);
      at += entry->d_reclen;
      if (const auto thread = ProcWords::number_in(entry->d_name); thread > 0) visit(thread);
    }
  }
  close(folder);
}

void add_tree_usage(pid_t process, int depth, TreeUsage& usage) {
  constexpr int kDeepest = 16;
  constexpr int kFieldsBeforeChildTime = 13;
  constexpr int kFieldsBeforeResident = 6;
  ProcWords stat(open_proc("/proc/{}/stat", process));
  std::int64_t child_ticks = stat.number(kFieldsBeforeChildTime);
  child_ticks += stat.number();
  usage.cpu_seconds += static_cast<double>(child_ticks) / static_cast<double>(sysconf(_SC_CLK_TCK));
  if (depth > 0) {
    ++usage.processes;
    usage.resident_bytes += stat.number(kFieldsBeforeResident) * sysconf(_SC_PAGESIZE);
    clockid_t clock = 0;
    timespec used{};
    if (clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &used) == 0) {
      usage.cpu_seconds +=
          static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
    }
  }
  for_each_thread(process, [&](std::int64_t thread) {
    if (depth > 0 && !usage.busy) {
      ProcWords thread_stat(open_proc("/proc/{}/task/{}/stat", process, thread));
      const std::string_view state = thread_stat.word();
      usage.busy = state == "R" || state == "D";
    }
    if (depth == kDeepest) return;
    ProcWords children(open_proc("/proc/{}/task/{}/children", process, thread));
    while (const auto child = static_cast<pid_t>(children.number())) {
      add_tree_usage(child, depth + 1, usage);
    }
  });
}

}  // namespace

TreeUsage usage_below(pid_t root) {
  TreeUsage usage;
  add_tree_usage(root, 0, usage);
  return usage;
}

void kill_own_children() {
  ProcWords children(open_proc("/proc/self/task/{}/children", getpid()));
  while (const auto child = static_cast<pid_t>(children.number())) kill(child, SIGKILL);
}

}  // namespace kibitz

#else

namespace kibitz {

TreeUsage usage_below(pid_t /*root*/) { return {}; }

void kill_own_children() {}

}  // namespace kibitz

#endif
