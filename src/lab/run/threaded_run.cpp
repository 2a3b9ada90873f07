#include "lab/run/threaded_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <set>
#include <thread>

#include "base/error.hpp"
#include "lab/run/worker.hpp"
#include "process/interrupt.hpp"

namespace kibitz::lab {
namespace {

using RunClock = std::chrono::steady_clock;

double seconds_since(RunClock::time_point start) {
  return std::chrono::duration<double>(RunClock::now() - start).count();
}

// Some deals of one cell.
struct DealRun {
  std::uint32_t cell = 0;
  std::span<const std::uint32_t> deals{};
};

// Decides what is played next. Not safe for threads by itself.
class Schedule {
 public:
  // Workers meet the lock about this often, however quick the games.
  static constexpr double kDealRunSeconds = 0.005;

  // A worker keeps to its cell, and so keeps its players, until it leads the others by `slack`.
  Schedule(const DealLists& deals, double slack) : slack_(slack) {
    for (const std::vector<std::uint32_t>& list : deals) {
      if (!list.empty()) waiting_.emplace(0, lanes_.size());
      lanes_.push_back({list});
      total_ += list.size();
    }
  }

  [[nodiscard]] std::uint64_t total() const { return total_; }

  std::optional<DealRun> next(const DealRun& last) {
    constexpr double kLongestDealRun = 256;
    if (waiting_.empty()) return {};
    auto [least, cell] = *waiting_.begin();
    // Every cell is tried once before any goes on, which gives the time left early.
    const Lane& old = lanes_[last.cell];
    if (least > 0 && old.handed < old.deals.size() && old.share() < least + slack_)
      cell = last.cell;
    Lane& lane = lanes_[cell];
    waiting_.erase({lane.share(), cell});
    const double fits = lane.done == 0 ? 1 : kDealRunSeconds / std::max(lane.pace(), 1e-9);
    const std::size_t size =
        std::min(lane.deals.size() - lane.handed,
                 static_cast<std::size_t>(std::clamp(fits, 1.0, kLongestDealRun)));
    const DealRun deal_run{cell, lane.deals.subspan(lane.handed, size)};
    lane.handed += size;
    if (lane.handed < lane.deals.size()) waiting_.emplace(lane.share(), cell);
    return deal_run;
  }

  void finished(std::uint32_t cell, std::size_t games, double seconds) {
    lanes_[cell].done += games;
    lanes_[cell].seconds += seconds;
  }

  // On one thread. A cell not yet timed is taken to be like the average one.
  [[nodiscard]] std::optional<double> seconds_left() const {
    double left = 0;
    double untimed = 0;
    double paces = 0;
    double timed = 0;
    for (const Lane& lane : lanes_) {
      const auto games = static_cast<double>(lane.deals.size() - lane.done);
      if (lane.done == 0) {
        untimed += games;
      } else {
        left += games * lane.pace();
        paces += lane.pace();
        ++timed;
      }
    }
    if (timed == 0) return {};
    return left + untimed * paces / timed;
  }

 private:
  struct Lane {
    std::span<const std::uint32_t> deals;
    std::size_t handed = 0;
    std::size_t done = 0;
    double seconds = 0;

    [[nodiscard]] double share() const {
      return static_cast<double>(handed) / static_cast<double>(deals.size());
    }
    [[nodiscard]] double pace() const { return seconds / static_cast<double>(done); }
  };

  double slack_;
  std::uint64_t total_ = 0;
  std::vector<Lane> lanes_;
  // The cells with deals to hand out, the least advanced first.
  std::set<std::pair<double, std::uint32_t>> waiting_;
};

// One worker's finished games. The caller's thread fetches them, since the worker may be held up
// by its next game for any length of time.
class FinishedGames {
 public:
  void put(GameRow row) {
    const std::lock_guard lock(mutex_);
    rows_.push_back(std::move(row));
  }
  void empty_into(std::vector<GameRow>& batch) {
    const std::lock_guard lock(mutex_);
    std::ranges::move(rows_, std::back_inserter(batch));
    rows_.clear();
  }

 private:
  std::mutex mutex_;
  std::vector<GameRow> rows_;
};

class ThreadedRun {
 public:
  ThreadedRun(const Plan& plan, const DealLists& deals)
      : plan_(&plan), schedule_(deals, plan.header.sprt ? 0 : kSlack) {}
  ThreadedRun(const ThreadedRun&) = delete;
  ThreadedRun& operator=(const ThreadedRun&) = delete;
  ~ThreadedRun() {
    stop();
    for (std::thread& thread : threads_) thread.join();
  }

  Progress run(const RunControl& control, const RowSink& sink) {
    Progress progress{.total = schedule_.total()};
    const auto count = std::min<std::uint64_t>(std::max(control.threads, 1), progress.total);
    working_ = count;
    finished_.resize(count);
    for (FinishedGames& finished : finished_)
      threads_.emplace_back([this, &finished] { work(finished); });
    for (bool last = count == 0; !last;) {
      std::vector<GameRow> batch;
      {
        std::unique_lock lock(mutex_);
        filled_.wait_for(lock, kBatchTime, [&] { return working_ == 0 || unfetched_ >= kBatch; });
        last = working_ == 0;
        unfetched_ = 0;
        progress.seconds_left = schedule_.seconds_left();
      }
      for (FinishedGames& finished : finished_) finished.empty_into(batch);
      emptied_.notify_all();
      if (control.should_stop && control.should_stop()) {
        // A signal meant for the whole job may have reached the bots first.
        std::erase_if(batch, [](const GameRow& row) { return row.result.fault.has_value(); });
        stop();
      }
      if (!batch.empty() && !sink(batch)) stop();
      progress.done += batch.size();
      if (progress.seconds_left) *progress.seconds_left /= static_cast<double>(count);
      if (control.on_progress) control.on_progress(progress);
    }
    if (failure_) std::rethrow_exception(failure_);
    return progress;
  }

 private:
  static constexpr double kSlack = 1.0 / 8;
  static constexpr std::chrono::milliseconds kBatchTime{200};
  static constexpr std::size_t kBatch = 2048;
  // Workers wait for the sink beyond this many rows, which bounds the memory.
  static constexpr std::size_t kBacklog = 8 * kBatch;

  void stop() {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    emptied_.notify_all();
  }

  std::optional<DealRun> next(const DealRun& last) {
    const std::lock_guard lock(mutex_);
    return stopping_ ? std::nullopt : schedule_.next(last);
  }

  void count_games(std::uint32_t cell, std::size_t games, double seconds) {
    std::unique_lock lock(mutex_);
    schedule_.finished(cell, games, seconds);
    unfetched_ += games;
    if (unfetched_ >= kBatch) filled_.notify_one();
    emptied_.wait(lock, [&] { return stopping_ || unfetched_ < kBacklog; });
  }

  std::optional<GameRow> play(Worker& worker, std::uint32_t cell, std::uint32_t deal) {
    try {
      return worker.play(cell, deal);
    } catch (const Interrupted&) {
      stop();
      return {};
    } catch (const std::exception& error) {
      const std::string message =
          fmt::format("game {} of {}: {}", deal, plan_->cells[cell].team(), error.what());
      const bool bad_input = dynamic_cast<const InputError*>(&error) != nullptr;
      stop();
      const std::lock_guard lock(mutex_);
      if (!failure_) {
        failure_ = bad_input ? std::make_exception_ptr(InputError(message))
                             : std::make_exception_ptr(std::runtime_error(message));
      }
      return {};
    }
  }

  void work(FinishedGames& finished) {
    Worker worker(*plan_, &stopping_);
    for (auto deal_run = next({}); deal_run; deal_run = next(*deal_run)) {
      const RunClock::time_point start = RunClock::now();
      std::size_t games = 0;
      for (const std::uint32_t deal : deal_run->deals) {
        std::optional<GameRow> row = stopping_ ? std::nullopt : play(worker, deal_run->cell, deal);
        if (!row) break;
        finished.put(std::move(*row));
        ++games;
      }
      count_games(deal_run->cell, games, seconds_since(start));
    }
    const std::lock_guard lock(mutex_);
    --working_;
    filled_.notify_one();
  }

  const Plan* plan_;
  std::atomic<bool> stopping_ = false;
  std::deque<FinishedGames> finished_;
  std::vector<std::thread> threads_;

  std::mutex mutex_;
  std::condition_variable filled_;
  std::condition_variable emptied_;
  Schedule schedule_;
  // About how many games wait to be fetched.
  std::size_t unfetched_ = 0;
  std::uint64_t working_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

Progress run_games(const Plan& plan, const DealLists& deals, const RunControl& control,
                   const RowSink& sink) {
  return ThreadedRun(plan, deals).run(control, sink);
}

}  // namespace kibitz::lab
