#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace kibitz {

// Calls work(i) for each i below `count`, handing them out in order to up to `threads` threads.
template <class Work>
void in_parallel(int count, int threads, Work work) {
  std::atomic<int> next = 0;
  const auto take_turns = [&] {
    for (int i = next++; i < count; i = next++) work(i);
  };
  std::vector<std::future<void>> others;
  for (int i = 1; i < std::min(count, threads); ++i) {
    others.push_back(std::async(std::launch::async, take_turns));
  }
  take_turns();
  for (std::future<void>& other : others) other.get();
}

}  // namespace kibitz
