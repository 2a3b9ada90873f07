#include "process/child.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <system_error>
#include <vector>

#include "process/limits.hpp"
#include "process/prepared_start.hpp"
#include "process/process_tree.hpp"
#include "process/sandbox/visible_files.hpp"

namespace kibitz {
namespace {

// ptsname and strsignal need not be thread-safe.
std::mutex name_buffers;

[[noreturn]] void fail_to_start_child() {
  throw std::system_error(errno, std::generic_category(), "cannot start another process");
}

struct Channel {
  Descriptor reader;
  Descriptor writer;
};

Channel channel_of(const std::array<int, 2>& ends) {
  Channel channel;
  try {
    channel.reader = Descriptor(ends[0]);
  } catch (const std::system_error&) {
    close(ends[1]);
    throw;
  }
  channel.writer = Descriptor(ends[1]);
  return channel;
}

Channel open_pipe() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) fail_to_start_child();
  return channel_of(ends);
}

Channel open_sockets() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) fail_to_start_child();
  return channel_of(ends);
}

Channel open_terminal() {
  const std::scoped_lock lock(name_buffers);
  Descriptor reader(posix_openpt(O_RDWR | O_NOCTTY));
  if (grantpt(reader.number()) != 0 || unlockpt(reader.number()) != 0) fail_to_start_child();
  Descriptor writer(open(ptsname(reader.number()), O_WRONLY | O_NOCTTY));
  return {std::move(reader), std::move(writer)};
}

Descriptor without_blocking(Descriptor file) {
  fcntl(file.number(), F_SETFL, fcntl(file.number(), F_GETFL) | O_NONBLOCK);
  return file;
}

void prepare_for_children() {
  // Each child takes five open files, and the usual allowance is a thousand.
  constexpr rlim_t kFilesWanted = 65'536;
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < kFilesWanted) {
    files.rlim_cur = std::min(files.rlim_max, kFilesWanted);
    setrlimit(RLIMIT_NOFILE, &files);
  }
  // We may have been started with SIGCHLD ignored. Waiting for one child may then wait for all.
  struct sigaction inherited{};
  sigaction(SIGCHLD, nullptr, &inherited);
  if (inherited.sa_handler == SIG_IGN) std::signal(SIGCHLD, SIG_DFL);
}

pid_t fork_supervisor(const SupervisorOrders& orders) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const pid_t supervisor = fork();
  if (supervisor == 0) run_supervisor(orders);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (supervisor < 0) fail_to_start_child();
  return supervisor;
}

// 0 if it exited by itself. bubblewrap reports a signal as a shell does.
int ending_signal(int status, Sandbox sandbox) {
  constexpr int kShellOffset = 128;
  if (WIFSIGNALED(status)) return WTERMSIG(status);
  const int reported = WEXITSTATUS(status) - kShellOffset;
  return sandbox == Sandbox::kBubblewrap && reported > 0 && reported <= SIGSYS ? reported : 0;
}

// A compiled bot in the sandbox reads its own folder, which its identity covers, and the system's
// libraries. Following it through bubblewrap's set-up would take longer than many a game.
ReadSinks sinks_to_follow(const Program& program) {
  ReadSinks sinks = FollowingReads::sinks_for(program);
  if (program.isolation.sandbox == Sandbox::kNone || !is_native_program(program.file) ||
      !lies_within(program.file, program.folder)) {
    return sinks;
  }
  for (const auto& sink : sinks) sink->note(FileRead::Kind::kFile, "/etc/ld.so.cache");
  return {};
}

std::vector<char*> null_ended(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

// What can be read without waiting. Closes `file` at its end.
std::string read_available(Descriptor& file) {
  std::array<char, 1 << 16> bytes;
  const ssize_t count = read(file.number(), bytes.data(), bytes.size());
  if (count > 0) return {bytes.data(), static_cast<std::size_t>(count)};
  if (count == 0 || (errno != EAGAIN && errno != EINTR)) file = {};
  return {};
}

}  // namespace

Descriptor::Descriptor(int number) {
  constexpr int kAboveSupervisorFiles = 4;
  if (number < 0) fail_to_start_child();
  number_ = fcntl(number, F_DUPFD_CLOEXEC, kAboveSupervisorFiles);
  const int cause = errno;
  close(number);
  errno = cause;
  if (number_ < 0) fail_to_start_child();
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Child::Child(const Program& program, int memory_mb, Stdout stdout_kind)
    : memory_mb_(memory_mb), start_(std::make_unique<PreparedStart>(program, memory_mb)) {
  static std::once_flag prepared;
  std::call_once(prepared, prepare_for_children);
  Channel input = open_pipe();
  Channel output = stdout_kind == Stdout::kPipe ? open_pipe() : open_terminal();
  Channel errors = open_pipe();
  Channel sockets = open_sockets();
  ReadSinks sinks = sinks_to_follow(program);
  const std::vector<char*> words = null_ended(start_->words);
  const std::vector<char*> variables = null_ended(start_->variables);
  supervisor_ = fork_supervisor({start_->file.c_str(),
                                 words.data(),
                                 variables.data(),
                                 start_->folder.c_str(),
                                 {input.reader.number(), output.writer.number(),
                                  errors.writer.number(), sockets.writer.number()},
                                 static_cast<std::size_t>(memory_mb) << 20,
                                 &start_->restrictions,
                                 !sinks.empty()});
  socket_ = std::move(sockets.reader);
  if (!sinks.empty()) follower_.emplace(socket_.number(), std::move(sinks), start_->read_scope);
  input_reader_ = std::move(input.reader);
  input_ = without_blocking(std::move(input.writer));
  output_ = without_blocking(std::move(output.reader));
  errors_ = without_blocking(std::move(errors.reader));
}

Child::~Child() { stop(); }

double Child::exchange(std::span<Child* const> children, double seconds) {
  std::vector<pollfd> files;
  for (const Child* child : children) {
    const bool heard = !child->flooded();
    files.push_back({child->unsent_.empty() ? -1 : child->input_.number(), POLLOUT, 0});
    files.push_back({heard ? child->output_.number() : -1, POLLIN, 0});
    files.push_back({heard ? child->errors_.number() : -1, POLLIN, 0});
    files.push_back({child->socket_.number(), POLLIN, 0});
  }
  const double waited = wait_briefly(files, seconds);
  auto file = files.begin();
  for (Child* child : children) {
    if (file++->revents != 0) child->write_input();
    const bool wrote = file++->revents != 0;
    if (wrote) child->read_stdout();
    if (file++->revents != 0) child->read_stderr();
    if (file++->revents != 0) child->await_report();
    if (wrote && child->output_.number() < 0 && !child->ended()) {
      // It is most likely exiting, and its status is worth a moment's wait.
      constexpr int kExitMilliseconds = 500;
      pollfd report{child->socket_.number(), POLLIN, 0};
      poll(&report, 1, kExitMilliseconds);
      child->stop();
    }
  }
  return waited;
}

double Child::exchange(double seconds) { return exchange(std::array{this}, seconds); }

void Child::settle(std::span<Child* const> children) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  const auto done = [](const Child* child) { return child->failure() || child->idle(); };
  while (!std::ranges::all_of(children, done) && std::chrono::steady_clock::now() < deadline) {
    exchange(children, 0.001);
  }
}

void Child::send(std::string_view line) {
  // It is not reading. Its clock will tell.
  constexpr std::size_t kMostUnsent = std::size_t{64} << 20;
  if (input_.number() < 0 || unsent_.size() > kMostUnsent) return;
  unsent_.append(line).push_back('\n');
  write_input();
}

void Child::close_input() {
  input_ = {};
  unsent_.clear();
}

void Child::write_input() {
  const ssize_t count = write(input_.number(), unsent_.data(), unsent_.size());
  if (count > 0) unsent_.erase(0, static_cast<std::size_t>(count));
}

bool Child::read_stdout() {
  const std::string bytes = read_available(output_);
  bytes_read_ += bytes.size();
  lines_.add(bytes);
  return !bytes.empty();
}

bool Child::read_stderr() {
  const std::string bytes = read_available(errors_);
  stderr_read_ += bytes.size();
  stderr_ += bytes;
  return !bytes.empty();
}

std::optional<std::string> Child::next_line() {
  if (flooded()) return {};
  std::optional<std::string> line = lines_.next();
  if (line) ++lines_read_;
  return line;
}

bool Child::flooded() const {
  return bytes_read_ > kMaxOutputBytes || lines_read_ > kMaxOutputLines ||
         stderr_read_ > kMaxStderrBytes;
}

std::optional<Forfeit> Child::failure() const {
  if (stderr_read_ > kMaxStderrBytes) {
    return Forfeit(cause::kFlood, fmt::format("wrote over {} MB to stderr between two moves",
                                              kMaxStderrBytes >> 20));
  }
  if (flooded()) {
    return Forfeit(cause::kFlood,
                   fmt::format("wrote over {} lines or {} MB to stdout between two moves",
                               kMaxOutputLines, kMaxOutputBytes >> 20));
  }
  if (!report_) return {};
  const int status = report_->status;
  switch (report_->reason) {
    case SupervisorReport::Reason::kNotStarted:
      return Forfeit(
          cause::kStart,
          fmt::format("could not be started: {}{}", std::generic_category().message(status),
                      status == ENOENT || status == ENOEXEC
                          ? " (a script needs a #! line that names an installed "
                            "interpreter, and Unix line ends)"
                          : ""));
    case SupervisorReport::Reason::kMemory:
      return Forfeit(cause::kMemory, fmt::format("used over {} MB of memory", memory_mb_));
    case SupervisorReport::Reason::kProcesses:
      return Forfeit(cause::kMemory, fmt::format("ran over {} processes at once", kMaxProcesses));
    case SupervisorReport::Reason::kFiles:
      return Forfeit(cause::kFlood, fmt::format("wrote over {} MB of files",
                                                start_->restrictions.file_bytes >> 20));
    case SupervisorReport::Reason::kStopped: return Forfeit(cause::kCrash, "closed its stdout");
    case SupervisorReport::Reason::kSupervisorLost:
      return Forfeit(cause::kCrash, "lost its parent process");
    case SupervisorReport::Reason::kEnded: break;
  }
  if (const int signal = ending_signal(status, start_->restrictions.sandbox); signal != 0) {
    const std::scoped_lock lock(name_buffers);
    return Forfeit(cause::kCrash,
                   fmt::format("was ended by signal {} ({})", signal, strsignal(signal)));
  }
  return Forfeit(succeeded() ? cause::kQuit : cause::kCrash,
                 fmt::format("exited with status {}", WEXITSTATUS(status)));
}

bool Child::succeeded() const {
  return report_ && report_->reason == SupervisorReport::Reason::kEnded && report_->status == 0;
}

bool Child::idle() const {
  int unread = 0;
  if (ended() || ioctl(input_reader_.number(), FIONREAD, &unread) != 0) return false;
  if (unread > 0 || !unsent_.empty()) return false;
  const TreeUsage usage = usage_below(supervisor_);
  return usage.processes > 0 && !usage.busy;
}

double Child::cpu_seconds() const {
  return report_ ? report_->cpu_seconds : usage_below(supervisor_).cpu_seconds;
}

void Child::stop() {
  if (ended()) return;
  shutdown(socket_.number(), SHUT_WR);
  await_report();
}

void Child::await_report() {
  SupervisorReport report;
  ssize_t count = 0;
  do {
    count = recv(socket_.number(), &report, sizeof report, MSG_WAITALL);
  } while (count < 0 && errno == EINTR);
  report_ = count == sizeof report ? report : SupervisorReport();
  while (waitpid(supervisor_, nullptr, 0) < 0 && errno == EINTR) continue;
  while (!flooded() && read_stdout()) continue;
  while (!flooded() && read_stderr()) continue;
  lines_.finish();
  close_input();
  for (Descriptor* file : {&socket_, &input_reader_, &output_, &errors_}) *file = {};
}

}  // namespace kibitz
