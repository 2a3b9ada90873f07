#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace kibitz::pandemic {

// A value for each of some well-mixed keys. Open-addressed, and cleared in constant time.
template <class Value>
class BasicKeyTable {
 public:
  void clear() {
    size_ = 0;
    if (++generation_ == 0) *this = {};
  }

  // The key's value, valid until the next call, and whether the key is new.
  std::pair<Value&, bool> find_or_add(std::uint64_t key) {
    if (2 * size_ >= slots_.size()) grow();
    const std::size_t mask = slots_.size() - 1;
    std::size_t index = (key >> 32) & mask;
    for (; slots_[index].generation == generation_; index = (index + 1) & mask) {
      if (slots_[index].key == key) return {slots_[index].value, false};
    }
    ++size_;
    slots_[index] = {key, generation_, {}};
    return {slots_[index].value, true};
  }
  bool first_visit(std::uint64_t key) { return find_or_add(key).second; }

 private:
  struct Slot {
    std::uint64_t key = 0;
    std::uint32_t generation = 0;
    Value value{};
  };

  [[gnu::noinline]] void grow() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    size_ = 0;
    for (const Slot& slot : old) {
      if (slot.generation == generation_) find_or_add(slot.key).first = slot.value;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(2048);
  std::size_t size_ = 0;
  std::uint32_t generation_ = 1;
};

using KeyTable = BasicKeyTable<float>;

}  // namespace kibitz::pandemic
