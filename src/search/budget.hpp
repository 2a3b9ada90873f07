#pragma once

#include <chrono>
#include <cstdint>

namespace kibitz {

// How long a search may think.
struct Budget {
  // Nodes or simulations, so that a busy machine chooses the same move.
  std::uint64_t work = 0;
  // If above 0, the wall clock ends the search instead.
  double seconds = 0;
};

// Counts work against a budget from the moment that it is made.
class Meter {
 public:
  explicit Meter(Budget budget = {}) : budget_(budget), began_(Clock::now()) {}

  void spend(std::uint64_t work) { spent_ += work; }
  [[nodiscard]] std::uint64_t spent() const { return spent_; }
  [[nodiscard]] bool timed() const { return budget_.seconds > 0; }

  bool exhausted() {
    if (!timed()) return spent_ >= budget_.work;
    if (spent_ >= next_look_) {
      next_look_ = spent_ + kWorkBetweenLooks;
      late_ = std::chrono::duration<double>(Clock::now() - began_).count() >= budget_.seconds;
    }
    return late_;
  }

 private:
  using Clock = std::chrono::steady_clock;
  // Reading the clock costs about as much as a node.
  static constexpr std::uint64_t kWorkBetweenLooks = 256;

  Budget budget_;
  Clock::time_point began_;
  std::uint64_t spent_ = 0;
  std::uint64_t next_look_ = 0;
  bool late_ = false;
};

}  // namespace kibitz
