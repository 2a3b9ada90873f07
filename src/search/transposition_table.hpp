#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace kibitz {

// Remembers what a search found out about positions, by their 64-bit keys. The low bits choose a
// slot and the high 32 are kept to recognise the position.
class TranspositionTable {
 public:
  // An exact score is both bounds.
  static constexpr unsigned kLowerBound = 1;
  static constexpr unsigned kUpperBound = 2;
  static constexpr int kDeepest = 63;
  static constexpr std::uint8_t kNoMove = UINT8_MAX;

  struct Entry {
    std::uint32_t check = 0;
    std::int16_t score = 0;
    std::uint8_t move = kNoMove;
    std::uint8_t depth : 6 = 0;
    std::uint8_t bounds : 2 = 0;
  };

  // Takes the largest power of two of entries that fits.
  explicit TranspositionTable(std::size_t bytes)
      : entries_(std::bit_floor(std::max<std::size_t>(bytes / sizeof(Entry), 1))) {}

  // An entry with no bounds if the position is unknown.
  [[nodiscard]] Entry find(std::uint64_t key) const {
    const Entry& entry = entries_[slot(key)];
    return entry.check == key >> 32 ? entry : Entry{};
  }

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&entries_[slot(key)]); }

  // The newest entry wins its slot, so old searches fade without being cleared.
  void store(std::uint64_t key, Entry entry) {
    entry.check = static_cast<std::uint32_t>(key >> 32);
    entries_[slot(key)] = entry;
  }

 private:
  [[nodiscard]] std::size_t slot(std::uint64_t key) const { return key & (entries_.size() - 1); }

  std::vector<Entry> entries_;
};

}  // namespace kibitz
