#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <unordered_set>
#include <vector>

namespace kibitz::server {

// The threads on which agents think. Jobs with one key run one at a time, so a room takes only one
// thread however slow its agents are. The threads yield to the one that serves the network.
class Workers {
 public:
  // The operator's bots may be slow, so they take at most half of the threads. Background jobs take
  // a quarter, and start only when no other can.
  enum class Lane : std::uint8_t { kAwaited, kBots, kBackground };

  explicit Workers(int threads);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers() { stop(); }

  // `work` must not throw.
  void run(std::string key, Lane lane, std::function<void()> work);

  // Waits for every job. A long one should give up once `stopping` is true.
  void stop();
  [[nodiscard]] bool stopping() const { return stopping_; }
  [[nodiscard]] bool idle() const;

 private:
  struct Job {
    std::string key;
    Lane lane;
    std::function<void()> work;
  };

  int& places(Lane lane) { return places_[static_cast<std::size_t>(lane)]; }
  std::deque<Job>::iterator next_job();
  void serve();

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Job> waiting_;
  std::unordered_set<std::string> running_;
  // The threads that each lane may still take.
  std::array<int, 3> places_;
  std::atomic<bool> stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace kibitz::server
