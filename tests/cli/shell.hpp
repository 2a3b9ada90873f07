#pragma once

#include <sys/types.h>

#include <optional>
#include <ostream>
#include <string>

#include "base/json.hpp"
#include "support/scratch.hpp"

// Running commands as a user does. `kibitz` is on the path, and so is `toy_kibitz`, the same
// program over the toy games.

namespace kibitz::testing {

struct Finished {
  // 128 plus the signal's number if one ended the command.
  int status = 0;
  std::string out;
  std::string err;

  // Stdout as JSON. Throws if the command failed.
  [[nodiscard]] Json json() const;
};

void PrintTo(const Finished& finished, std::ostream* stream);

// A line of sh, started in `folder`. Begin it with `exec` if it is to be sent signals.
class Job {
 public:
  // Without `input`, stdin stays open and silent.
  Job(const ScratchDir& folder, const std::string& line, const std::optional<std::string>& input);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  // Waits until stdout or stderr holds `text`. False if it has not after a minute.
  [[nodiscard]] bool prints(const std::string& text) const;
  void signal(int number) const;
  Finished finish();

 private:
  ScratchDir streams_;
  int open_input_ = -1;
  pid_t pid_ = 0;
};

Finished shell(const ScratchDir& folder, const std::string& line, const std::string& input = "");
// In a new empty folder.
Finished shell(const std::string& line, const std::string& input = "");

// NOLINTBEGIN(readability-identifier-naming): named as GoogleMock's own matchers are.

// Status 2, with `text` in the message.
MATCHER_P(IsRefused, text, "is refused with " + ::testing::PrintToString(text)) {
  return arg.status == 2 && arg.err.find(text) != std::string::npos;
}

// Status 0, with `text` on stdout.
MATCHER_P(Prints, text, "succeeds and prints " + ::testing::PrintToString(text)) {
  return arg.status == 0 && arg.out.find(text) != std::string::npos;
}

// NOLINTEND(readability-identifier-naming)

}  // namespace kibitz::testing
