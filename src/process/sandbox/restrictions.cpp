#include "process/sandbox/restrictions.hpp"

#include <cerrno>

#ifdef __linux__

#include <fcntl.h>
#include <linux/capability.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstdint>

#include "process/sandbox/syscall_filter.hpp"

namespace kibitz {
namespace {

// From <linux/landlock.h>, which is often older than the kernel that the program runs on.
namespace landlock {
constexpr long kCreateRuleset = 444;
constexpr long kAddRule = 445;
constexpr long kRestrictSelf = 446;
constexpr unsigned kAskVersion = 1;
constexpr long kVersionWithScopes = 6;
constexpr int kRulePathBeneath = 1;

constexpr std::uint64_t kExecute = 1U << 0;
constexpr std::uint64_t kWriteFile = 1U << 1;
constexpr std::uint64_t kReadFile = 1U << 2;
constexpr std::uint64_t kReadFolder = 1U << 3;
constexpr std::uint64_t kTruncate = 1U << 14;
constexpr std::uint64_t kAllFileAccess = (1U << 16) - 1;
constexpr std::uint64_t kAllTcp = 3;
constexpr std::uint64_t kSocketsAndSignals = 3;

struct Ruleset {
  std::uint64_t files;
  std::uint64_t network;
  std::uint64_t scopes;
};

struct [[gnu::packed]] PathBeneath {
  std::uint64_t access;
  std::int32_t file;
};

// A rule that cannot be added only leaves the path out of reach.
void allow(int ruleset, const char* path, std::uint64_t access) {
  const int file = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
  struct stat status{};
  if (fstat(file, &status) == 0 && !S_ISLNK(status.st_mode)) {
    if (!S_ISDIR(status.st_mode)) access &= kExecute | kWriteFile | kReadFile | kTruncate;
    const PathBeneath rule{access, file};
    syscall(kAddRule, ruleset, kRulePathBeneath, &rule, 0);
  }
  close(file);
}

bool enter(const Restrictions& restrictions) {
  constexpr std::uint64_t kRead = kExecute | kReadFile | kReadFolder;
  const Ruleset handled{kAllFileAccess, kAllTcp, kSocketsAndSignals};
  const auto ruleset = static_cast<int>(syscall(kCreateRuleset, &handled, sizeof handled, 0));
  if (ruleset < 0) return false;
  for (const std::string& path : restrictions.readable) allow(ruleset, path.c_str(), kRead);
  for (const std::string& path : restrictions.writable)
    allow(ruleset, path.c_str(), kAllFileAccess);
  for (const char* path : {"/proc/self/.", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat",
                           "/dev/zero", "/dev/random", "/dev/urandom"}) {
    allow(ruleset, path, kRead);
  }
  allow(ruleset, "/dev/null", kReadFile | kWriteFile | kTruncate);
  return syscall(kRestrictSelf, ruleset, 0) == 0;
}
}  // namespace landlock

// With no_new_privs set, not even root gets them back from exec.
bool drop_capabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
  return syscall(SYS_capset, &header, none.data()) == 0;
}

// bubblewrap lends the machine's own /dev/null, whose permissions its owner could change. A device
// on a read-only mount can still be written to. Only this process and its children see the change.
bool devices_are_safe() {
  return geteuid() != 0 || (unshare(CLONE_NEWNS) == 0 &&
                            mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr) == 0 &&
                            mount(nullptr, "/dev", nullptr,
                                  MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID, nullptr) == 0);
}

}  // namespace

bool restrict_this_process(const Restrictions& restrictions) {
  if (restrictions.sandbox == Sandbox::kNone) return true;
  const rlimit file_size{restrictions.file_bytes, restrictions.file_bytes};
  // It fails where the limit is lower already.
  setrlimit(RLIMIT_FSIZE, &file_size);
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return false;
  if (restrictions.sandbox == Sandbox::kBubblewrap) {
    return filter_system_calls({.freeze_attributes = !devices_are_safe(), .no_namespaces = false});
  }
  return landlock::enter(restrictions) && drop_capabilities() &&
         filter_system_calls({.freeze_attributes = true, .no_namespaces = true});
}

bool landlock_suffices() {
  return syscall(landlock::kCreateRuleset, nullptr, 0, landlock::kAskVersion) >=
         landlock::kVersionWithScopes;
}

}  // namespace kibitz

#else

namespace kibitz {

bool restrict_this_process(const Restrictions& restrictions) {
  errno = ENOSYS;
  return restrictions.sandbox == Sandbox::kNone;
}

bool landlock_suffices() { return false; }

}  // namespace kibitz

#endif
