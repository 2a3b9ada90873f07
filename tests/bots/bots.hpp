#pragma once

#include <fmt/format.h>
#include <sys/types.h>

#include <cerrno>
#include <csignal>
#include <sstream>
#include <string>

#include "base/files.hpp"
#include "bots/bot.hpp"
#include "support/scratch.hpp"

// Small shell programs that stall, crash and babble.

namespace kibitz::testing {

// No healthy program comes near these, however busy the machine.
inline constexpr Limits kPatient{.move_seconds = 120, .start_seconds = 120};
// For a program that will never answer.
inline constexpr Limits kHasty{.move_seconds = 0.05, .start_seconds = 120};

class Scripts {
 public:
  // A command that runs `body` in this object's folder.
  std::string command(const std::string& body) {
    const std::string text = fmt::format("cd {}\n{}\n", quote_word(folder_.path().string()), body);
    return "sh " + quote_word(folder_.write(fmt::format("script {}.sh", ++count_), text));
  }

  [[nodiscard]] const ScratchDir& folder() const { return folder_; }
  [[nodiscard]] std::string read(const std::string& name) const {
    return read_file(folder_.path() / name);
  }

  // Of the processes whose ids scripts have added to the file "pids": how many, how many live.
  [[nodiscard]] std::pair<int, int> started_and_alive() const {
    std::pair<int, int> counts;
    std::istringstream pids(read("pids"));
    for (pid_t pid = 0; pids >> pid; ++counts.first) counts.second += kill(pid, 0) == 0 ? 1 : 0;
    return counts;
  }

 private:
  ScratchDir folder_;
  int count_ = 0;
};

}  // namespace kibitz::testing
