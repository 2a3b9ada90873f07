#include "process/lines.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cmath>
#include <limits>
#include <utility>

#include "base/error.hpp"
#include "process/interrupt.hpp"
#include "process/limits.hpp"

namespace kibitz {

void LineBuffer::add(std::string_view bytes) {
  text_.erase(0, taken_);
  complete_ -= std::exchange(taken_, 0);
  for (const char c : bytes) {
    if (std::exchange(after_return_, c == '\r') && c == '\n') continue;
    text_ += c == '\r' ? '\n' : c;
    if (text_.back() == '\n') complete_ = text_.size();
  }
}

void LineBuffer::finish() {
  if (!unfinished().empty()) add("\n");
}

std::optional<std::string> LineBuffer::next() {
  if (taken_ == complete_) return {};
  std::string line = text_.substr(taken_, text_.find('\n', taken_) - taken_);
  taken_ += line.size() + 1;
  return line;
}

std::string_view LineBuffer::unfinished() const {
  return std::string_view(text_).substr(complete_);
}

double wait_briefly(std::span<pollfd> files, double seconds) {
  constexpr double kLongestWait = 0.02;
  const int milliseconds =
      static_cast<int>(std::ceil(std::clamp(seconds, 0.0, kLongestWait) * 1000));
  const auto start = std::chrono::steady_clock::now();
  poll(files.data(), files.size(), milliseconds);
  const std::chrono::duration<double> waited = std::chrono::steady_clock::now() - start;
  if (interrupted()) throw Interrupted();
  return std::min(waited.count(), milliseconds / 1000.0);
}

std::optional<std::string> InputLines::next(double& seconds_left) {
  while (true) {
    if (auto line = buffer_.next()) return line;
    if (ended_ || seconds_left <= 0) return {};
    std::array<pollfd, 1> input = {{{STDIN_FILENO, POLLIN, 0}}};
    seconds_left -= wait_briefly(input, seconds_left);
    if (input[0].revents == 0) continue;
    std::array<char, 4096> bytes;
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count > 0) {
      buffer_.add({bytes.data(), static_cast<std::size_t>(count)});
    } else if (count == 0 || (errno != EINTR && errno != EAGAIN)) {
      ended_ = true;
      buffer_.finish();
    }
    if (buffer_.unfinished().size() > 2 * kMaxOutputBytes) {
      throw InputError(fmt::format("a line of input is over {} bytes long", 2 * kMaxOutputBytes));
    }
  }
}

std::optional<std::string> InputLines::next() {
  double for_ever = std::numeric_limits<double>::infinity();
  return next(for_ever);
}

void say_line(std::string_view line) {
  fmt::print("{}\n", line);
  std::fflush(stdout);
}

}  // namespace kibitz
