#include "cli/common/limit_flags.hpp"

#include <fmt/format.h>

namespace kibitz::cli {

std::vector<Flag> with_limit_flags(std::vector<Flag> flags, const Limits& usual) {
  flags.push_back(
      {"--move-time", "SECONDS",
       fmt::format("An outside program's time for a move (default {})", usual.move_seconds)});
  flags.push_back({"--start-time", "SECONDS",
                   usual.start_seconds
                       ? fmt::format("Its time to start (default {})", *usual.start_seconds)
                       : "Its time to start (default: ten times that, from 5 to 10)"});
  flags.push_back({"--memory", "MB", fmt::format("Its memory (default {})", usual.memory_mb)});
  if (usual.sandbox) {
    flags.push_back(
        {"--no-sandbox", "", "Build and run bots' files and folders with all your rights"});
  }
  return flags;
}

Limits read_limits(const Arguments& arguments, Limits limits) {
  constexpr OptionSpec::Range kSeconds{0.001, 86'400};
  constexpr OptionSpec::Range kMegabytes{1, 1 << 24};
  limits.move_seconds = arguments.real("--move-time", kSeconds).value_or(limits.move_seconds);
  if (arguments.has("--start-time"))
    limits.start_seconds = arguments.real("--start-time", kSeconds);
  limits.memory_mb =
      static_cast<int>(arguments.integer("--memory", kMegabytes).value_or(limits.memory_mb));
  if (arguments.has("--no-sandbox")) limits.sandbox = false;
  return limits;
}

}  // namespace kibitz::cli
