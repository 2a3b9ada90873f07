#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>

#include "server/net/transport.hpp"

// What visitors may use. docs/limits.md lists these, and network.hpp has those on bytes.

namespace kibitz::server {

// In characters.
inline constexpr std::size_t kMaxName = 32;
inline constexpr std::size_t kMaxSaying = 500;
inline constexpr std::size_t kMaxKey = 64;
inline constexpr std::size_t kMaxSpec = 200;

inline constexpr std::size_t kMaxNotes = 256;
inline constexpr std::size_t kChatLinesKept = 200;
inline constexpr std::size_t kMaxObservers = 200;
inline constexpr std::size_t kMaxTabs = 8;
// The pages for which a room remembers the last message that it carried out.
inline constexpr std::size_t kSendersKept = 256;
inline constexpr std::size_t kMaxMapBytes = std::size_t{256} << 10;
// A game that gets this far is forfeited by all.
inline constexpr std::size_t kMaxSteps = 10'000;

// In memory. A room leaves it when nobody has needed it for kLinger, or sooner to make space.
inline constexpr std::size_t kMaxLiveRooms = 5'000;
inline constexpr Milliseconds kLinger = std::chrono::minutes(10);
inline constexpr Milliseconds kTimeForHello = std::chrono::seconds(30);
inline constexpr Milliseconds kUnfinishedKept = std::chrono::days(30);
inline constexpr int kUploadsKept = 1'000;
inline constexpr int kRoomsListed = 100;
// After a restart, listed rooms that were used within this time are listed again.
inline constexpr Milliseconds kListedAgain = std::chrono::days(1);

// How long someone must have been away before others may replace them, by default.
inline constexpr Milliseconds kUsualGrace = std::chrono::minutes(1);
// A chance to interrupt goes by once its holder has not been heard from for this long. A page that
// is still connected gets kTimeToAnswer as well, since a hidden one seldom pings.
inline constexpr Milliseconds kInterruptPatience = std::chrono::seconds(10);
inline constexpr Milliseconds kTimeToAnswer = std::chrono::seconds(3);

// Agents kept between their moves, with their tables and processes.
inline constexpr int kMaxWaitingAgents = 64;

inline constexpr int kMaxReplayJobs = 64;
inline constexpr int kMaxFrames = 100;
inline constexpr int kMaxWaitingReviews = 8;

struct Rate {
  double per_second;
  double burst;
};

// For one connection. A move costs 1, and what makes more work costs more.
inline constexpr Rate kMessageRate{100, 500};
// For one address other than this machine's. A class behind one router must fit.
inline constexpr Rate kRequestRate{100, 3'000};
inline constexpr Rate kCreationRate{1, 300};

// A token bucket.
class Allowance {
 public:
  explicit Allowance(Rate rate) : rate_(rate), left_(rate.burst) {}

  bool spend(double cost, Milliseconds now) {
    left_ = left(now);
    last_ = now;
    if (left_ < cost) return false;
    left_ -= cost;
    return true;
  }

  [[nodiscard]] bool untouched(Milliseconds now) const { return left(now) >= rate_.burst; }

 private:
  [[nodiscard]] double left(Milliseconds now) const {
    return std::min(rate_.burst, left_ + (rate_.per_second *
                                          std::chrono::duration<double>(now - last_).count()));
  }

  Rate rate_;
  double left_;
  Milliseconds last_{0};
};

}  // namespace kibitz::server
