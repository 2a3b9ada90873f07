#include "process/sandbox/sandbox.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "process/child.hpp"
#include "process/limits.hpp"
#include "process/sandbox/restrictions.hpp"
#include "process/sandbox/visible_files.hpp"

namespace kibitz {
namespace {

// Empty if a program runs in it.
std::string sandbox_problem(Sandbox sandbox) {
  constexpr double kTrialSeconds = 60;
  if (sandbox == Sandbox::kBubblewrap && !find_executable("bwrap")) return "it is not installed";
  if (sandbox == Sandbox::kLandlock && !landlock_suffices()) {
    return "it needs Linux 6.12 or later, with Landlock turned on";
  }
  Child child({"sh", "/bin/sh", {"sh", "-c", ":"}, {}, {.sandbox = sandbox}}, Limits().memory_mb);
  for (double left = kTrialSeconds; left > 0 && !child.failure();) left -= child.exchange(left);
  if (child.succeeded()) return {};
  if (const std::string said = child.take_stderr(); !said.empty()) return printable(trim(said));
  return child.failure() ? fmt::format("a program {}", child.failure()->what()) : "it hangs";
}

Sandbox choose_sandbox() {
  const std::string bubblewrap = sandbox_problem(Sandbox::kBubblewrap);
  if (bubblewrap.empty()) return Sandbox::kBubblewrap;
  const std::string landlock = sandbox_problem(Sandbox::kLandlock);
  if (landlock.empty()) return Sandbox::kLandlock;
  throw InputError(fmt::format(
      "bots are built and run in a sandbox, and this machine allows none.\n"
      "  bubblewrap: {}\n"
      "  Landlock: {}\n"
      "Install bubblewrap (sudo apt install bubblewrap) and let it make user namespaces. On Ubuntu "
      "24.04 that takes `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`; a container "
      "needs a newer kernel on its host. If you trust every bot with your files, go on with "
      "--no-sandbox",
      bubblewrap, landlock));
}

}  // namespace

Sandbox working_sandbox() {
  static const Sandbox sandbox = choose_sandbox();
  return sandbox;
}

Program find_isolated_program(std::string_view command, const std::filesystem::path& folder,
                              const Isolation& isolation) {
  const bool sandboxed = isolation.sandbox != Sandbox::kNone;
  const std::vector<std::string> words = split_command(command);
  if (sandboxed && !words.empty() && words[0].find('/') == std::string::npos) {
    for (const std::filesystem::path& place : installed_tools().search_path) {
      if (const auto file = find_executable((place / words[0]).string())) {
        return {std::string(trim(command)), *file, words, folder, isolation};
      }
    }
  }
  Program program = find_program(command, folder);
  program.isolation = isolation;
  if (!sandboxed) return program;
  std::vector<std::filesystem::path> visible = visible_paths(isolation);
  visible.push_back(folder);
  const std::filesystem::path real = std::filesystem::canonical(program.file);
  if (std::ranges::none_of(visible, [&](const auto& path) { return lies_within(real, path); })) {
    throw InputError(fmt::format(
        "cannot run {}: it lies outside the sandbox, which shows only the bot's own folder and "
        "what is installed under /usr",
        in_quotes(program.words[0])));
  }
  return program;
}

Json isolation_json(const Isolation& isolation) {
  Json hidden = Json::array();
  for (const std::filesystem::path& path : isolation.hidden) hidden.push_back(path.string());
  return {{"sandbox", isolation.sandbox != Sandbox::kNone},
          {"works_in_copy", isolation.works_in_copy},
          {"hidden", hidden}};
}

Isolation isolation_here(const Json& json, const std::filesystem::path& folder) {
  Isolation isolation{json.at("sandbox") == true ? working_sandbox() : Sandbox::kNone,
                      json.at("works_in_copy") == true};
  for (const Json& path : json.at("hidden")) isolation.hidden.emplace_back(path.get<std::string>());
  if (isolation.works_in_copy && !std::filesystem::is_directory(folder)) {
    throw InputError(fmt::format("the bot in {} is missing here", printable(folder.string())));
  }
  return isolation;
}

}  // namespace kibitz
