#pragma once

#include <poll.h>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// Text that arrives a little at a time.

namespace kibitz {

// Cuts a stream into lines. LF, CRLF and a lone CR each end one.
class LineBuffer {
 public:
  void add(std::string_view bytes);
  // At the end of the stream, text without a line end counts as a line.
  void finish();
  std::optional<std::string> next();
  // The text after the last line end.
  [[nodiscard]] std::string_view unfinished() const;

 private:
  std::string text_;
  std::size_t taken_ = 0;
  std::size_t complete_ = 0;
  bool after_return_ = false;
};

// Waits a short while, and at most `seconds`, for one of `files`. Returns the time to charge to
// whoever is being waited for. That leaves out all time in which this process was busy, starved or
// suspended. Throws Interrupted.
double wait_briefly(std::span<pollfd> files, double seconds);

// The lines of our own stdin.
class InputLines {
 public:
  // Nothing at the end of the input, or once `seconds_left` is used up.
  std::optional<std::string> next(double& seconds_left);
  // Nothing at the end of the input.
  std::optional<std::string> next();
  [[nodiscard]] bool ended() const { return ended_; }

 private:
  LineBuffer buffer_;
  bool ended_ = false;
};

// Writes a line to our own stdout at once.
void say_line(std::string_view line);

}  // namespace kibitz
