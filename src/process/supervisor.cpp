#include "process/supervisor.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <optional>
#include <string>

#ifdef __linux__
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

#include "process/limits.hpp"
#include "process/process_tree.hpp"
#include "process/read_follower.hpp"
#include "process/sandbox/restrictions.hpp"

// This is a fork of a process with threads, so it may call only what is async-signal-safe, and
// plain system calls. That rules out posix_spawn.

namespace kibitz {
namespace {

constexpr int kSupervisorSocket = 3;
constexpr long kSupervisorTickNanoseconds = 25'000'000;

// Keeps the four given files, as 0 to 3, and no other.
void take_supervisor_files(const std::array<int, 4>& files) {
  for (int i = 0; i <= kSupervisorSocket; ++i) dup2(files[i], i);
  fcntl(kSupervisorSocket, F_SETFD, FD_CLOEXEC);
#ifdef SYS_close_range
  if (syscall(SYS_close_range, kSupervisorSocket + 1, ~0U, 0) == 0) return;
#endif
  const long end = std::min(sysconf(_SC_OPEN_MAX), 1L << 16);
  for (int file = kSupervisorSocket + 1; file < end; ++file) close(file);
}

void become_supervisor() {
  // In a session of its own, Ctrl-C reaches neither the supervisor nor the program.
  setsid();
#ifdef __linux__
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_NAME, "kibitz-keeper");
#endif
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  struct sigaction wake{};
  wake.sa_handler = [](int /*signal*/) {};
  sigaction(SIGCHLD, &wake, nullptr);
}

// Returns only if it fails, with an errno value.
int become_kept_program(const SupervisorOrders& orders, [[maybe_unused]] pid_t supervisor) {
#ifdef __linux__
  // The supervisor can be killed too, by name or for lack of memory.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != supervisor) return ESRCH;
#endif
  if (setpgid(0, 0) != 0) return errno;
  if (*orders.folder != '\0' && chdir(orders.folder) != 0) return errno;
  // Signals that are ignored or blocked would stay so in the program.
  struct sigaction usual{};
  usual.sa_handler = SIG_DFL;
  for (int number = 1; number < NSIG; ++number) sigaction(number, &usual, nullptr);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  if (!restrict_this_process(*orders.restrictions)) return errno;
  execve(orders.file, orders.words, orders.variables);
  return errno;
}

// Returns an errno value, or 0 once the program runs.
int spawn_kept_program(const SupervisorOrders& orders, pid_t& program) {
  // A successful exec closes this pipe with nothing in it.
  std::array<int, 2> failure{};
  if (pipe(failure.data()) != 0) return errno;
  for (const int end : failure) fcntl(end, F_SETFD, FD_CLOEXEC);
  const pid_t supervisor = getpid();
  program = fork();
  if (program < 0) return errno;
  int error = 0;
  if (program == 0) {
    if (orders.followed) submit_to_following(kSupervisorSocket);
    error = become_kept_program(orders, supervisor);
    _exit(write(failure[1], &error, sizeof error) < 0 ? 1 : 0);
  }
  close(failure[1]);
  if (read(failure[0], &error, sizeof error) > 0) waitpid(program, nullptr, 0);
  close(failure[0]);
  return error;
}

// The program may have moved to another process group.
void signal_kept_group(pid_t program, int number) {
  kill(-program, number);
  if (getpgid(program) != program) kill(program, number);
}

// Waiting is measured on this clock and not in ticks, which each child's end cuts short.
double supervisor_clock() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

// Sleeps for a tick, or until a child ends. True if `watch_socket` and the socket has closed.
bool supervisor_sleeps(bool watch_socket) {
  sigset_t blocked;
  sigfillset(&blocked);
  sigdelset(&blocked, SIGCHLD);
  fd_set readable;
  FD_ZERO(&readable);
  if (watch_socket) FD_SET(kSupervisorSocket, &readable);
  const timespec tick{0, kSupervisorTickNanoseconds};
  return pselect(kSupervisorSocket + 1, &readable, nullptr, nullptr, &tick, &blocked) > 0;
}

// Clears away orphans but leaves the program a zombie, so that no one can be given its group's id.
bool kept_program_ended(pid_t program) {
  while (true) {
    siginfo_t ended{};
    if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0) return true;
    if (ended.si_pid == 0 || ended.si_pid == program) return ended.si_pid == program;
    waitpid(ended.si_pid, nullptr, 0);
  }
}

// Spaces out a slow measurement, so that it takes a small share of a core.
class Occasionally {
 public:
  template <class Check>
  bool operator()(const Check& check) {
    constexpr double kRestForWork = 20;
    constexpr double kLongestRest = 0.5;
    const double start = supervisor_clock();
    if (start < due_) return false;
    const bool result = check();
    const double end = supervisor_clock();
    due_ = end + std::min(kRestForWork * (end - start), kLongestRest);
    return result;
  }

 private:
  double due_ = 0;
};

class LimitWatch {
 public:
  explicit LimitWatch(const SupervisorOrders& orders) : orders_(&orders) {}

  std::optional<SupervisorReport::Reason> broken_limit(const TreeUsage& usage) {
    using Reason = SupervisorReport::Reason;
    const Restrictions& restrictions = *orders_->restrictions;
    // Twice, since shares shift while they are added up if a process starts or ends.
    const auto over = [&] { return proportional_bytes_below(getpid()) > orders_->memory_bytes; };
    if (usage.resident_bytes > orders_->memory_bytes && memory_([&] { return over() && over(); })) {
      return Reason::kMemory;
    }
    if (restrictions.sandbox == Sandbox::kNone) return {};
    if (usage.processes > kMaxProcesses) return Reason::kProcesses;
    const auto too_many_files = [&] {
      return std::ranges::any_of(restrictions.writable, [&](const std::string& folder) {
        return folder_exceeds(folder.c_str(), restrictions.file_bytes);
      });
    };
    if (files_(too_many_files)) return Reason::kFiles;
    return {};
  }

 private:
  const SupervisorOrders* orders_;
  Occasionally memory_;
  Occasionally files_;
};

// Leaves the CPU time that it last saw in `cpu_seconds`.
SupervisorReport::Reason watch_kept_program(pid_t program, const SupervisorOrders& orders,
                                            double& cpu_seconds) {
  constexpr double kSecondsToTidyUp = 0.2;
  LimitWatch watch(orders);
  while (true) {
    const bool told_to_stop = supervisor_sleeps(true);
    if (kept_program_ended(program)) return SupervisorReport::Reason::kEnded;
    const TreeUsage usage = usage_below(getpid());
    cpu_seconds = usage.cpu_seconds;
    if (told_to_stop) break;
    if (const auto reason = watch.broken_limit(usage)) return *reason;
  }
  signal_kept_group(program, SIGTERM);
  const double deadline = supervisor_clock() + kSecondsToTidyUp;
  while (!kept_program_ended(program) && supervisor_clock() < deadline) supervisor_sleeps(false);
  return SupervisorReport::Reason::kStopped;
}

// Returns the program's wait status.
int kill_kept_tree(pid_t program) {
  // A descendant that runs as another user cannot be killed, and must not hold us for ever.
  constexpr double kMostSeconds = 10;
  signal_kept_group(program, SIGKILL);
  int program_status = SIGKILL;
  const double deadline = supervisor_clock() + kMostSeconds;
  while (true) {
    int status = 0;
    const pid_t ended = waitpid(-1, &status, WNOHANG);
    if (ended < 0) break;
    if (ended == program) program_status = status;
    if (ended > 0) continue;
    kill_own_children();
    if (supervisor_clock() > deadline) break;
    supervisor_sleeps(false);
  }
  return program_status;
}

}  // namespace

void run_supervisor(const SupervisorOrders& orders) {
  take_supervisor_files(orders.files);
  become_supervisor();
  pid_t program = 0;
  SupervisorReport report{SupervisorReport::Reason::kNotStarted,
                          spawn_kept_program(orders, program)};
  for (int file = 0; file < kSupervisorSocket; ++file) close(file);
  double seen_cpu_seconds = 0;
  if (report.status == 0) {
    report.reason = watch_kept_program(program, orders, seen_cpu_seconds);
    report.status = kill_kept_tree(program);
  }
  rusage used{};
  getrusage(RUSAGE_CHILDREN, &used);
  for (const timeval& time : {used.ru_utime, used.ru_stime}) {
    report.cpu_seconds +=
        static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
  }
  // Nobody waits for the processes that end with their namespace, so their time is not counted.
  report.cpu_seconds = std::max(report.cpu_seconds, seen_cpu_seconds);
  _exit(write(kSupervisorSocket, &report, sizeof report) < 0 ? 1 : 0);
}

}  // namespace kibitz
