#include "process/sandbox/bubblewrap.hpp"

#include <initializer_list>
#include <span>
#include <system_error>

#include "base/error.hpp"

namespace kibitz {

std::vector<std::string> bubblewrap_command(const Restrictions& restrictions,
                                            const std::filesystem::path& folder,
                                            const std::vector<std::string>& words) {
  static const auto bwrap = find_executable("bwrap");
  if (!bwrap) throw InputError("bwrap is not installed");
  // These flags are all in version 0.4. The supervisor's session has no terminal, so there is no
  // need for --new-session.
  std::vector<std::string> command = {bwrap->string(), "--unshare-all", "--die-with-parent",
                                      "--cap-drop", "ALL"};
  const auto add = [&](std::initializer_list<std::string> more) {
    command.insert(command.end(), more);
  };
  add({"--bind", restrictions.writable.front(), kBubblewrapScratch});
  // Shared memory is then counted with its other files.
  add({"--bind", restrictions.writable.front(), "/dev/shm"});
  for (const std::string& path : restrictions.readable) {
    std::error_code no_link;
    const std::filesystem::path target = std::filesystem::read_symlink(path, no_link);
    no_link ? add({"--ro-bind-try", path, path}) : add({"--symlink", target.string(), path});
  }
  for (const std::string& path : std::span(restrictions.writable).subspan(1)) {
    add({"--bind", path, path});
  }
  // Mounts take most of the time of a start, and --dev makes twice as many.
  for (const char* device : {"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"}) {
    add({"--dev-bind", device, device});
  }
  add({"--symlink", "/proc/self/fd", "/dev/fd", "--symlink", "fd/0", "/dev/stdin"});
  add({"--symlink", "fd/1", "/dev/stdout", "--symlink", "fd/2", "/dev/stderr"});
  add({"--proc", "/proc", "--remount-ro", "/proc", "--remount-ro", "/"});
  add({"--chdir", folder.string(), "--"});
  command.insert(command.end(), words.begin(), words.end());
  return command;
}

}  // namespace kibitz
