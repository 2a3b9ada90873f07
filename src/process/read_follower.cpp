#include "process/read_follower.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "process/sandbox/visible_files.hpp"

#if defined(__linux__) && (defined(__x86_64__) || defined(__aarch64__))
#define KIBITZ_FOLLOWS_READS

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstring>
#include <optional>
#endif

namespace kibitz {
namespace {

thread_local const FollowingReads* current_following = nullptr;

void note_for_all(const ReadSinks& sinks, FileRead::Kind kind, const std::string& path) {
  for (const auto& sink : sinks) sink->note(kind, path);
}

void note_unfollowed(const ReadSinks& sinks) {
  note_for_all(sinks, FileRead::Kind::kUnknown, "this system cannot follow what it reads");
}

}  // namespace

bool ReadScope::covers(const std::string& path) const {
  if (only.empty() && except.empty()) return true;
  const std::filesystem::path normal = std::filesystem::path(path).lexically_normal();
  const auto holds_it = [&](const std::string& folder) { return lies_within(normal, folder); };
  return (only.empty() || std::ranges::any_of(only, holds_it)) &&
         std::ranges::none_of(except, holds_it);
}

FollowingReads::FollowingReads(Choose choose)
    : choose_(std::move(choose)), outer_(std::exchange(current_following, this)) {}

FollowingReads::~FollowingReads() { current_following = outer_; }

ReadSinks FollowingReads::sinks_for(const Program& program) {
  return current_following == nullptr ? ReadSinks() : current_following->choose_(program);
}

#ifndef KIBITZ_FOLLOWS_READS

void submit_to_following(int /*socket*/) {}
ReadFollower::ReadFollower(int /*socket*/, ReadSinks sinks, ReadScope /*scope*/) {
  note_unfollowed(sinks);
}
ReadFollower::~ReadFollower() = default;

#else

namespace {

constexpr int kNoArgument = -1;

// A system call that takes a path, and which of its arguments are which.
struct PathCall {
  int number;
  int folder;
  int path;
  int open_flags = kNoArgument;
};

#ifdef __x86_64__
constexpr std::uint32_t kOwnArchitecture = AUDIT_ARCH_X86_64;
#else
constexpr std::uint32_t kOwnArchitecture = AUDIT_ARCH_AARCH64;
#endif

constexpr auto kPathCalls = std::to_array<PathCall>({
#ifdef __x86_64__
    {SYS_open, kNoArgument, 0, 1},
    {SYS_stat, kNoArgument, 0},
    {SYS_lstat, kNoArgument, 0},
    {SYS_access, kNoArgument, 0},
#endif
    {SYS_openat, 0, 1, 2},
    {SYS_newfstatat, 0, 1},
    {SYS_statx, 0, 1},
    {SYS_faccessat, 0, 1},
    {SYS_execve, kNoArgument, 0},
    {SYS_execveat, 0, 1},
    // faccessat2 and openat2, which older headers lack.
    {439, 0, 1},
    {437, 0, 1},
});

// Not any SupervisorReport::Reason, which comes first if the program could not be forked.
constexpr char kListenerMark = 'F';

// One byte, and room for one open file.
struct FileMessage {
  FileMessage() {
    header.msg_iov = &data;
    header.msg_iovlen = 1;
    header.msg_control = control.data();
    header.msg_controllen = control.size();
  }

  char mark = kListenerMark;
  iovec data{&mark, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr header{};
};

// Returns the file on which the stopped calls arrive, or -1. It allocates nothing.
int install_read_filter() {
  std::array<sock_filter, 2 * kPathCalls.size() + 16> code{};
  std::uint16_t size = 0;
  const auto load = [&](std::uint32_t offset) {
    code[size++] = {BPF_LD | BPF_W | BPF_ABS, 0, 0, offset};
  };
  const auto skip_unless = [&](std::uint32_t value, std::uint8_t count) {
    code[size++] = {BPF_JMP | BPF_JEQ | BPF_K, 0, count, value};
  };
  const auto answer = [&](std::uint32_t action) { code[size++] = {BPF_RET | BPF_K, 0, 0, action}; };

  load(offsetof(seccomp_data, arch));
  code[size++] = {BPF_JMP | BPF_JEQ | BPF_K, 1, 0, kOwnArchitecture};
  answer(SECCOMP_RET_USER_NOTIF);
  load(offsetof(seccomp_data, nr));
  // The C library's fstat is this call with no path.
  skip_unless(SYS_newfstatat, 4);
  load(offsetof(seccomp_data, args) + 3 * sizeof(std::uint64_t));
  skip_unless(AT_EMPTY_PATH, 1);
  answer(SECCOMP_RET_ALLOW);
  answer(SECCOMP_RET_USER_NOTIF);
  for (const PathCall& call : kPathCalls) {
    skip_unless(call.number, 1);
    answer(SECCOMP_RET_USER_NOTIF);
  }
  skip_unless(SYS_connect, 1);
  answer(SECCOMP_RET_USER_NOTIF);
  // A ring opens files unseen. Programs do without it, as on an older kernel.
  skip_unless(SYS_io_uring_setup, 1);
  answer(SECCOMP_RET_ERRNO | ENOSYS);
  answer(SECCOMP_RET_ALLOW);

  // Letting a stopped call go on came with Linux 5.5, and openat2 with 5.6.
  if (syscall(437, -1, nullptr, nullptr, 0) < 0 && errno == ENOSYS) return -1;
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return -1;
  const sock_fprog filter{size, code.data()};
  return static_cast<int>(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                                  SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                                  &filter));
}

int receive_listener(int socket) {
  constexpr int kMostMilliseconds = 60'000;
  pollfd waiting{socket, POLLIN, 0};
  while (poll(&waiting, 1, kMostMilliseconds) < 0 && errno == EINTR) {
  }
  FileMessage message;
  if (recv(socket, &message.mark, 1, MSG_PEEK | MSG_DONTWAIT) != 1 ||
      message.mark != kListenerMark || recvmsg(socket, &message.header, MSG_CMSG_CLOEXEC) != 1) {
    return -1;
  }
  int listener = -1;
  if (const cmsghdr* file = CMSG_FIRSTHDR(&message.header)) {
    std::memcpy(&listener, CMSG_DATA(file), sizeof listener);
  }
  return listener;
}

// Turns stopped calls into reads.
class CallReader {
 public:
  CallReader(ReadSinks sinks, ReadScope scope)
      : sinks_(std::move(sinks)), scope_(std::move(scope)) {}

  void read(const seccomp_notif& call) {
    if (call.data.arch != kOwnArchitecture) return note_unfollowed(sinks_);
    if (call.data.nr == SYS_connect) return read_connection(call);
    const PathCall& form = *std::ranges::find(kPathCalls, call.data.nr, &PathCall::number);
    const std::optional<std::string> path = path_of(call, form);
    if (!path || !scope_.covers(*path)) return;
    const int looks = *path == last_looked_at_ ? looks_ : 0;
    last_looked_at_ = *path;
    looks_ = form.open_flags == kNoArgument ? looks + 1 : 0;
    if (form.open_flags == kNoArgument) return note_for_all(sinks_, FileRead::Kind::kFile, *path);
    read_opening(*path, call.data.args[form.open_flags], looks);
  }

 private:
  void read_opening(const std::string& path, std::uint64_t flags, int looks) {
    if ((flags & (O_TRUNC | O_EXCL)) != 0) {
      for (const auto& sink : sinks_) sink->note_output(path);
      return;
    }
    if ((flags & O_ACCMODE) == O_WRONLY || (flags & O_PATH) != 0) return;
    if ((flags & O_TMPFILE) == O_TMPFILE) return;
    std::error_code ignored;
    if (!std::filesystem::is_directory(path, ignored)) {
      return note_for_all(sinks_, FileRead::Kind::kFile, path);
    }
    // Python's import lists the script's own folder, after looking at it at least twice. If every
    // name there counted, saving any file beside a bot would make its games stale.
    note_for_all(sinks_, looks >= 2 ? FileRead::Kind::kModules : FileRead::Kind::kListing, path);
  }

  // The C library asks the system's name services through sockets, which tell a bot nothing.
  void read_connection(const seccomp_notif& call) {
    if (!scope_.only.empty()) return;
    const std::string bytes = memory(call, call.data.args[1], sizeof(sockaddr_un));
    sockaddr_un address{};
    std::memcpy(&address, bytes.data(), std::min(bytes.size(), sizeof address - 1));
    const std::string_view path = &address.sun_path[0];
    const bool names = address.sun_family == AF_UNIX &&
                       (path.ends_with("/nscd/socket") || path.starts_with("/run/systemd/"));
    if (!names) note_for_all(sinks_, FileRead::Kind::kUnknown, "it talks to another program");
  }

  // As much as is mapped.
  std::string memory(const seccomp_notif& call, std::uint64_t address, std::size_t most) {
    std::string bytes(most, '\0');
    const iovec here{bytes.data(), most};
    // NOLINTNEXTLINE(performance-no-int-to-ptr): an address in the other process.
    const iovec there{reinterpret_cast<void*>(address), most};
    const ssize_t count = process_vm_readv(static_cast<pid_t>(call.pid), &here, 1, &there, 1, 0);
    if (count < 0 && errno != EFAULT && errno != ESRCH) note_unfollowed(sinks_);
    bytes.resize(std::max<ssize_t>(count, 0));
    return bytes;
  }

  std::optional<std::string> path_of(const seccomp_notif& call, const PathCall& form) {
    std::string path = memory(call, call.data.args[form.path], PATH_MAX);
    path.resize(std::min(path.find('\0'), path.size()));
    if (path.empty()) return {};
    if (path[0] == '/') return path;
    const int folder =
        form.folder == kNoArgument ? AT_FDCWD : static_cast<int>(call.data.args[form.folder]);
    std::error_code error;
    const std::filesystem::path base = std::filesystem::read_symlink(
        folder == AT_FDCWD ? fmt::format("/proc/{}/cwd", call.pid)
                           : fmt::format("/proc/{}/fd/{}", call.pid, folder),
        error);
    if (error) return {};
    return path == "." ? base.string() : (base / path).string();
  }

  ReadSinks sinks_;
  ReadScope scope_;
  std::string last_looked_at_;
  int looks_ = 0;
};

void serve_stopped_calls(int listener, int stop, const ReadSinks& sinks, const ReadScope& scope) {
  CallReader reader(sinks, scope);
  std::array<pollfd, 2> files{{{listener, POLLIN, 0}, {stop, POLLIN, 0}}};
  while (true) {
    if (poll(files.data(), files.size(), -1) < 0) continue;
    if ((files[0].revents & POLLIN) == 0 || files[1].revents != 0) return;
    seccomp_notif call{};
    if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) continue;
    try {
      reader.read(call);
    } catch (const std::exception&) {
      note_unfollowed(sinks);
    }
    seccomp_notif_resp reply{call.id, 0, 0, SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &reply);
  }
}

}  // namespace

void submit_to_following(int socket) {
  const int listener = install_read_filter();
  FileMessage message;
  if (cmsghdr* file = CMSG_FIRSTHDR(&message.header); file != nullptr && listener >= 0) {
    file->cmsg_level = SOL_SOCKET;
    file->cmsg_type = SCM_RIGHTS;
    file->cmsg_len = CMSG_LEN(sizeof listener);
    std::memcpy(CMSG_DATA(file), &listener, sizeof listener);
  } else {
    message.header.msg_controllen = 0;
  }
  sendmsg(socket, &message.header, MSG_NOSIGNAL);
  // A program that held it could answer its own calls.
  if (listener >= 0) close(listener);
}

ReadFollower::ReadFollower(int socket, ReadSinks sinks, ReadScope scope)
    : listener_(receive_listener(socket)) {
  note_for_all(sinks, FileRead::Kind::kEnvironment, "");
  if (listener_ < 0) {
    note_unfollowed(sinks);
    return;
  }
  stop_ = eventfd(0, EFD_CLOEXEC);
  thread_ = std::thread(serve_stopped_calls, listener_, stop_, std::move(sinks), std::move(scope));
}

ReadFollower::~ReadFollower() {
  if (listener_ < 0) return;
  eventfd_write(stop_, 1);
  thread_.join();
  close(listener_);
  close(stop_);
}

#endif

}  // namespace kibitz
