#include "process/bounded_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "process/limits.hpp"

namespace kibitz {
namespace {

std::string gap_note(std::size_t bytes) {
  return bytes == 0 ? "" : fmt::format("\n[{} bytes left out]\n", bytes);
}

}  // namespace

void BoundedLog::add(std::string_view bytes) {
  constexpr std::size_t kHalf = kMaxLogBytes / 2;
  const std::size_t first = std::min(bytes.size(), kHalf - head_.size());
  head_ += bytes.substr(0, first);
  tail_ += bytes.substr(first);
  // Trimming now and then keeps the cost in step with the input.
  if (tail_.size() > kMaxLogBytes) {
    dropped_ += tail_.size() - kHalf;
    tail_.erase(0, tail_.size() - kHalf);
  }
}

void BoundedLog::mark(std::size_t step) {
  if (added() > (marks_.empty() ? 0 : marks_.back().end)) marks_.push_back({step, added()});
}

std::string BoundedLog::marks() const {
  const std::size_t left_out = added() - std::min(added(), kMaxLogBytes);
  std::string lines;
  for (auto [step, end] : marks_) {
    if (end > head_.size()) {
      if (end <= head_.size() + left_out) continue;
      end = end - left_out + gap_note(left_out).size();
    }
    lines += fmt::format("{} {}\n", step, end);
  }
  return lines;
}

std::string BoundedLog::take() {
  const BoundedLog log = std::exchange(*this, {});
  const std::size_t excess = log.tail_.size() - std::min(log.tail_.size(), kMaxLogBytes / 2);
  return log.head_ + gap_note(log.dropped_ + excess) + log.tail_.substr(excess);
}

}  // namespace kibitz
