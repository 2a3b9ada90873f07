#pragma once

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
  // Background jobs start only when no other waits, and take at most a quarter of the threads.
  enum class Urgency : std::uint8_t { kAwaited, kBackground };

  explicit Workers(int threads);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers() { stop(); }

  // `work` must not throw.
  void run(std::string key, Urgency urgency, std::function<void()> work);

  // Waits for every job. A long one should give up once `stopping` is true.
  void stop();
  [[nodiscard]] bool stopping() const { return stopping_; }
  [[nodiscard]] bool idle() const;

 private:
  struct Job {
    std::string key;
    Urgency urgency;
    std::function<void()> work;
  };

  std::deque<Job>::iterator next_job();
  void serve();

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Job> waiting_;
  std::unordered_set<std::string> running_;
  int background_places_;
  std::atomic<bool> stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace kibitz::server
