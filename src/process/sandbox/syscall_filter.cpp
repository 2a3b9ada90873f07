#include "process/sandbox/syscall_filter.hpp"

#include <cerrno>

#if defined(__linux__) && (defined(__x86_64__) || defined(__aarch64__))

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace kibitz {
namespace {

#ifdef __x86_64__
constexpr std::uint32_t kArchitecture = AUDIT_ARCH_X86_64;
#else
constexpr std::uint32_t kArchitecture = AUDIT_ARCH_AARCH64;
#endif

// Calls this new have one number on every processor, and no name in older headers.
constexpr int kIoUringSetup = 425;
constexpr int kFchmodat2 = 452;
// Later calls have not been weighed here. Libraries do without them, as on an older kernel.
constexpr int kLastKnownCall = 462;

class SyscallFilter {
 public:
  SyscallFilter() {
    load(offsetof(seccomp_data, arch));
    add(BPF_JMP | BPF_JEQ | BPF_K, kArchitecture, 1, 0);
    answer(ENOSYS);
    load(offsetof(seccomp_data, nr));
    add(BPF_JMP | BPF_JGT | BPF_K, kLastKnownCall, 0, 1);
    answer(ENOSYS);
  }

  // With an `error` of 0 the calls seem to succeed.
  void refuse(std::initializer_list<int> calls, int error) {
    for (const int call : calls) {
      add(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1);
      answer(error);
    }
  }

  // Refuses the call unless the masked bits of an argument have one of the values.
  void allow_only(int call, int argument, std::uint32_t mask,
                  std::initializer_list<std::uint32_t> values) {
    constexpr std::size_t kOtherSteps = 4;
    auto left = static_cast<std::uint8_t>(values.size());
    add(BPF_JMP | BPF_JEQ | BPF_K, call, 0, left + kOtherSteps);
    load(offsetof(seccomp_data, args) + argument * sizeof(std::uint64_t));
    add(BPF_ALU | BPF_AND | BPF_K, mask);
    for (const std::uint32_t value : values) add(BPF_JMP | BPF_JEQ | BPF_K, value, left--, 0);
    answer(EPERM);
    add(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  }

  bool install() {
    add(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    const sock_fprog program{size_, steps_.data()};
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
  }

 private:
  void add(std::uint16_t code, std::uint32_t value, std::uint8_t skip_if = 0,
           std::uint8_t skip_else = 0) {
    steps_.at(size_++) = {code, skip_if, skip_else, value};
  }
  void load(std::size_t offset) { add(BPF_LD | BPF_W | BPF_ABS, offset); }
  void answer(int error) { add(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error); }

  std::array<sock_filter, 256> steps_{};
  std::uint16_t size_ = 0;
};

constexpr std::uint32_t kWholeArgument = ~0U;

void freeze_attributes(SyscallFilter& filter) {
  filter.refuse({SYS_fchmod, SYS_fchmodat, kFchmodat2, SYS_fchown, SYS_fchownat, SYS_utimensat}, 0);
#ifdef __x86_64__
  filter.refuse({SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat}, 0);
#endif
  filter.refuse({SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr,
                 SYS_fremovexattr},
                EOPNOTSUPP);
}

void stand_in_for_namespaces(SyscallFilter& filter) {
  constexpr std::uint32_t kSocketType = 0xf;
  constexpr std::uint32_t kIoctlFamily = 0xff00;
  constexpr std::uint32_t kTerminalsAndPipes = 'T' << 8;
  filter.refuse({SYS_socket, SYS_connect, SYS_bind}, EACCES);
  // One of a pair of datagram sockets could still send to any other.
  filter.allow_only(SYS_socketpair, 1, kSocketType, {SOCK_STREAM, SOCK_SEQPACKET});
  filter.allow_only(SYS_ioctl, 1, kIoctlFamily, {kTerminalsAndPipes});
  filter.refuse(
      {SYS_shmget, SYS_shmat, SYS_shmctl, SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl,
       SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl, SYS_mq_open, SYS_mq_unlink,
       SYS_inotify_add_watch, SYS_fanotify_init, SYS_setpriority, SYS_ioprio_set},
      EPERM);
  // Process 0 is the caller itself.
  for (const int call : {SYS_prlimit64, SYS_sched_setaffinity, SYS_sched_setscheduler,
                         SYS_sched_setparam, SYS_sched_setattr}) {
    filter.allow_only(call, 0, kWholeArgument, {0});
  }
}

}  // namespace

bool filter_system_calls(FilterOptions options) {
  SyscallFilter filter;
  // The user's keys and the kernel's log lie outside every namespace, and io_uring would go round
  // this filter.
  filter.refuse({SYS_add_key, SYS_request_key, SYS_keyctl, SYS_syslog, SYS_bpf, SYS_perf_event_open,
                 SYS_userfaultfd, kIoUringSetup},
                EPERM);
  if (options.freeze_attributes) freeze_attributes(filter);
  if (options.no_namespaces) {
    stand_in_for_namespaces(filter);
  } else {
    // Other families, such as a virtual machine's line to its host, ignore network namespaces.
    filter.allow_only(SYS_socket, 0, kWholeArgument, {AF_UNIX, AF_INET, AF_INET6, AF_NETLINK});
  }
  return filter.install();
}

}  // namespace kibitz

#else

namespace kibitz {

bool filter_system_calls(FilterOptions /*options*/) {
  errno = ENOSYS;
  return false;
}

}  // namespace kibitz

#endif
