#include "process/sandbox/visible_files.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>
#include <set>
#include <system_error>
#include <utility>

#include "base/text.hpp"
#include "process/child.hpp"

namespace kibitz {
namespace {

namespace fs = std::filesystem;
using PathList = std::vector<fs::path>;

// Folders that PYTHONPATH or a .pth file adds are somebody's work, and not installed packages.
constexpr const char* kAskPython = R"(
import sys
sys.path[:] = filter(None, sys.path)
import site
user = [site.USER_SITE] if site.ENABLE_USER_SITE else []
print(sys.executable, sys.prefix, sys.base_prefix, *site.getsitepackages(), *user, sep="\n")
)";

// The lines that one of the user's own tools prints; none if it fails.
PathList paths_printed_by(const fs::path& tool, std::vector<std::string> words) {
  constexpr int kToolMegabytes = 1 << 24;
  constexpr double kToolSeconds = 60;
  words.insert(words.begin(), tool.string());
  Child child({tool.string(), tool, std::move(words)}, kToolMegabytes);
  child.close_input();
  for (double left = kToolSeconds; left > 0 && !child.failure();) left -= child.exchange(left);
  PathList paths;
  while (const auto line = child.next_line()) {
    if (child.succeeded() && line->starts_with('/')) paths.emplace_back(*line);
  }
  return paths;
}

std::string user_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool within_any(const fs::path& path, const PathList& folders) {
  return std::ranges::any_of(folders,
                             [&](const fs::path& folder) { return lies_within(path, folder); });
}

// Not all of /etc, where root could read the machine's secrets.
PathList system_paths() {
  PathList paths = {"/usr",
                    "/bin",
                    "/sbin",
                    "/lib",
                    "/lib32",
                    "/lib64",
                    "/nix/store",
                    "/etc/alternatives",
                    "/etc/ld.so.cache",
                    "/etc/crypto-policies",
                    "/sys/devices/system/cpu"};
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator("/etc", error)) {
    if (entry.path().filename().string().starts_with("java")) paths.push_back(entry.path());
  }
  return paths;
}

// PREFIX/bin/tool needs the rest of PREFIX. A tool in any other folder is taken to stand alone.
fs::path installation_of(const fs::path& tool) {
  return tool.parent_path().filename() == "bin" ? tool.parent_path().parent_path() : tool;
}

InstalledTools find_tools() {
  const PathList system = system_paths();
  InstalledTools tools{.paths = system, .search_path = {}, .variables = {}};
  const auto add_program = [&](const fs::path& program, const fs::path& installation) {
    if (within_any(program, system)) return;
    tools.paths.push_back(installation);
    tools.search_path.push_back(program.parent_path());
  };
  // Version managers put a stand-in on PATH, so these are asked where they really are.
  if (const auto python = find_executable("python3")) {
    const PathList paths = python_paths(*python);
    tools.paths.insert(tools.paths.end(), paths.begin(), paths.end());
    if (!paths.empty()) add_program(paths[0], paths[0]);
  }
  if (const auto node = find_executable("node"); node && !within_any(*node, system)) {
    for (const fs::path& real : paths_printed_by(*node, {"-p", "process.execPath"})) {
      add_program(real, installation_of(real));
    }
  }
  if (const auto rust = find_executable("rustc"); rust && !within_any(*rust, system)) {
    for (const fs::path& root : paths_printed_by(*rust, {"--print", "sysroot"})) {
      add_program(root / "bin/rustc", root);
    }
  }
  for (const char* name : {"c++", "cc", "make", "cmake", "java", "javac", "go"}) {
    const auto found = find_executable(name);
    if (!found) continue;
    const fs::path real = fs::canonical(*found);
    add_program(real, installation_of(real));
  }
  for (const fs::path folder :
       split(user_variable("PATH") + ":/usr/local/bin:/usr/bin:/bin", ':')) {
    if (within_any(folder, system)) tools.search_path.push_back(folder);
  }
  std::string path;
  for (const fs::path& folder : tools.search_path) path += ':' + folder.string();
  // Node stops if the settings of OpenSSL exist but cannot be read.
  tools.variables = {"PATH=" + path.substr(1), "LANG=C.UTF-8", "USER=bot",
                     "OPENSSL_CONF=/dev/null"};
  const fs::path user_base = fs::path(user_variable("HOME")) / ".local";
  if (std::ranges::any_of(tools.paths, [&](const fs::path& shown) {
        return lies_within(shown, user_base / "lib") && fs::exists(shown);
      })) {
    tools.variables.push_back("PYTHONUSERBASE=" + user_base.string());
  }
  return tools;
}

class VisibleSet {
 public:
  explicit VisibleSet(const PathList& hidden) {
    const fs::path home = user_variable("HOME");
    std::error_code error;
    // By way of a child, which drops a slash at the end.
    for (const fs::path& path : hidden)
      hidden_.push_back(fs::weakly_canonical(path / "x", error).parent_path());
    // Some accounts that nobody logs in to have a home such as /bin.
    if (home.is_absolute() && !home.filename().string().ends_with("bin")) {
      hidden_.push_back(fs::weakly_canonical(home, error));
      hidden_.push_back(fs::weakly_canonical(home / ".local", error));
    }
  }

  // With each link on the way to it.
  void add(const fs::path& path, int links = 0) {
    constexpr int kMostLinks = 40;
    fs::path reached;
    for (auto part = path.begin(); part != path.end(); ++part) {
      if (part->empty() || *part == ".") continue;
      reached = *part == ".." ? reached.parent_path() : reached / *part;
      std::error_code no_link;
      fs::path target = fs::read_symlink(reached, no_link);
      if (no_link) continue;
      paths_.insert(reached);
      while (++part != path.end()) target /= *part;
      if (links < kMostLinks) add(reached.parent_path() / target, links + 1);
      return;
    }
    if (std::ranges::count(hidden_, reached) == 0 && reached.has_relative_path()) {
      return add_around_hidden(reached);
    }
    // A tool that was installed straight into a hidden folder, such as the home.
    for (const char* part : {"bin", "include", "lib", "lib64", "libexec", "pyvenv.cfg"}) {
      add(reached / part, links);
    }
  }

  [[nodiscard]] PathList outermost() const {
    PathList paths;
    for (const fs::path& path : paths_) {
      if (paths.empty() || !lies_within(path, paths.back())) paths.push_back(path);
    }
    return paths;
  }

 private:
  void add_around_hidden(const fs::path& path) {
    std::error_code error;
    if (std::ranges::count(hidden_, path) > 0 || !fs::exists(fs::symlink_status(path, error)))
      return;
    if (std::ranges::none_of(hidden_, [&](const auto& one) { return lies_within(one, path); })) {
      paths_.insert(path);
      return;
    }
    for (const auto& entry : fs::directory_iterator(path, error)) add_around_hidden(entry.path());
  }

  PathList hidden_;
  std::set<fs::path> paths_;
};

}  // namespace

const InstalledTools& installed_tools() {
  static const InstalledTools tools = find_tools();
  return tools;
}

PathList python_paths(const fs::path& python) {
  return paths_printed_by(python, {"-E", "-c", kAskPython});
}

PathList visible_paths(const Isolation& isolation) {
  static std::mutex mutex;
  static std::map<std::pair<PathList, PathList>, PathList> known;
  const PathList& tools = installed_tools().paths;
  const std::scoped_lock lock(mutex);
  PathList& paths = known[{isolation.shown, isolation.hidden}];
  if (paths.empty()) {
    VisibleSet visible(isolation.hidden);
    for (const fs::path& path : tools) visible.add(path);
    for (const fs::path& path : isolation.shown) visible.add(path);
    paths = visible.outermost();
  }
  return paths;
}

bool lies_within(const fs::path& path, const fs::path& folder) {
  return !folder.empty() && std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace kibitz
