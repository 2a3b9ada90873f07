#include "server/agents/workers.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

namespace kibitz::server {

Workers::Workers(int threads)
    : places_{threads, std::max(1, threads / 2), std::max(1, threads / 4)} {
  for (int i = 0; i < threads; ++i) threads_.emplace_back([this] { serve(); });
}

void Workers::run(std::string key, Lane lane, std::function<void()> work) {
  const std::scoped_lock lock(mutex_);
  waiting_.push_back({std::move(key), lane, std::move(work)});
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
  const auto first = [&](bool background) {
    return std::ranges::find_if(waiting_, [&](const Job& job) {
      return (job.lane == Lane::kBackground) == background && places(job.lane) > 0 &&
             !running_.contains(job.key);
    });
  };
  const auto awaited = first(false);
  return awaited != waiting_.end() ? awaited : first(true);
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
    --places(job.lane);
    running_.insert(job.key);
    lock.unlock();
    job.work();
    job.work = nullptr;
    lock.lock();
    running_.erase(job.key);
    ++places(job.lane);
    if (!waiting_.empty()) changed_.notify_one();
  }
}

}  // namespace kibitz::server
