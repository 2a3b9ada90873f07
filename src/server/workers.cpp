#include "server/workers.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

namespace kibitz::server {

Workers::Workers(int threads) : background_places_(std::max(1, threads / 4)) {
  for (int i = 0; i < threads; ++i) threads_.emplace_back([this] { serve(); });
}

void Workers::run(std::string key, Urgency urgency, std::function<void()> work) {
  const std::scoped_lock lock(mutex_);
  waiting_.push_back({std::move(key), urgency, std::move(work)});
  changed_.notify_one();
}

void Workers::stop() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
  threads_.clear();
}

bool Workers::idle() const {
  const std::scoped_lock lock(mutex_);
  return waiting_.empty() && running_.empty();
}

std::deque<Workers::Job>::iterator Workers::next_job() {
  const auto first = [&](Urgency urgency) {
    return std::ranges::find_if(waiting_, [&](const Job& job) {
      return job.urgency == urgency && !running_.contains(job.key);
    });
  };
  const auto awaited = first(Urgency::kAwaited);
  return awaited != waiting_.end() || background_places_ == 0 ? awaited
                                                              : first(Urgency::kBackground);
}

void Workers::serve() {
#ifdef __linux__
  // Only here does a thread have a priority of its own.
  constexpr int kNiceness = 5;
  const auto thread = static_cast<id_t>(gettid());
  setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, thread) + kNiceness);
#endif
  std::unique_lock lock(mutex_);
  while (true) {
    const auto next = next_job();
    if (next == waiting_.end()) {
      // A job that cannot start yet is left to the thread that is in its way.
      if (stopping_) return;
      changed_.wait(lock);
      continue;
    }
    Job job = std::move(*next);
    waiting_.erase(next);
    const int places = job.urgency == Urgency::kBackground ? 1 : 0;
    background_places_ -= places;
    running_.insert(job.key);
    lock.unlock();
    job.work();
    job.work = nullptr;
    lock.lock();
    running_.erase(job.key);
    background_places_ += places;
    if (!waiting_.empty()) changed_.notify_one();
  }
}

}  // namespace kibitz::server
