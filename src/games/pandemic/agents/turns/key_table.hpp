#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace kibitz::pandemic {

// A value for each of some well-mixed keys, cleared in constant time. The entries lie side by side
// and the open-addressed slots only number them, which keeps both small in the processor's cache.
template <class Value>
class BasicKeyTable {
 public:
  void clear() {
    cleared_ += static_cast<std::uint32_t>(entries_.size());
    entries_.clear();
    if (cleared_ > INT32_MAX) *this = {};
  }

  // The key's value, valid until the next call, and whether the key is new.
  std::pair<Value&, bool> find_or_add(std::uint64_t key) {
    if (kSlotsPerEntry * entries_.size() >= slots_.size()) grow();
    std::uint32_t& slot = slot_of(key);
    if (slot > cleared_) return {entries_[slot - cleared_ - 1].value, false};
    entries_.push_back({key, {}});
    slot = cleared_ + static_cast<std::uint32_t>(entries_.size());
    return {entries_.back().value, true};
  }
  bool first_visit(std::uint64_t key) { return find_or_add(key).second; }

 private:
  static constexpr std::size_t kSlotsPerEntry = 3;
  struct Entry {
    std::uint64_t key;
    Value value;
  };

  // The key's own, or the free one that it would take.
  std::uint32_t& slot_of(std::uint64_t key) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t index = (key >> 32) & mask;
    while (slots_[index] > cleared_ && entries_[slots_[index] - cleared_ - 1].key != key) {
      index = (index + 1) & mask;
    }
    return slots_[index];
  }

  [[gnu::noinline]] void grow() {
    slots_.assign(2 * slots_.size(), 0);
    cleared_ = 0;
    std::uint32_t number = 0;
    for (const Entry& entry : entries_) slot_of(entry.key) = ++number;
  }

  // Entries are numbered from 1, and on through each clearing. A slot that has the number of a
  // cleared one is free.
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(2048);
  std::vector<Entry> entries_;
  std::uint32_t cleared_ = 0;
};

using KeyTable = BasicKeyTable<float>;

}  // namespace kibitz::pandemic
