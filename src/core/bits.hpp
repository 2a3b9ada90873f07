#pragma once

#include <bit>
#include <cstdint>

namespace kibitz {

// A set of up to 64 small values of one type, held in a machine word.
template <class T, class Word = std::uint64_t>
class BitSet {
 public:
  class Iterator {
   public:
    constexpr explicit Iterator(Word rest) : rest_(rest) {}
    constexpr T operator*() const { return static_cast<T>(std::countr_zero(rest_)); }
    constexpr Iterator& operator++() {
      rest_ &= static_cast<Word>(rest_ - 1);
      return *this;
    }
    constexpr bool operator==(const Iterator&) const = default;

   private:
    Word rest_;
  };

  constexpr BitSet() = default;

  static constexpr BitSet from_word(Word word) {
    BitSet set;
    set.word_ = word;
    return set;
  }
  static constexpr BitSet of(T value) {
    return from_word(static_cast<Word>(Word{1} << static_cast<unsigned>(value)));
  }
  // The values 0 to count - 1.
  static constexpr BitSet below(int count) {
    return from_word(count >= 64 ? static_cast<Word>(~Word{0})
                                 : static_cast<Word>((std::uint64_t{1} << count) - 1));
  }

  [[nodiscard]] constexpr Word word() const { return word_; }
  [[nodiscard]] constexpr bool empty() const { return word_ == 0; }
  [[nodiscard]] constexpr bool any() const { return word_ != 0; }
  [[nodiscard]] constexpr int size() const { return std::popcount(word_); }
  [[nodiscard]] constexpr bool contains(T value) const {
    return ((word_ >> static_cast<unsigned>(value)) & 1U) != 0;
  }
  // The lowest member. The set must not be empty.
  [[nodiscard]] constexpr T first() const { return *begin(); }
  [[nodiscard]] constexpr BitSet without(T value) const { return *this - of(value); }
  [[nodiscard]] constexpr BitSet with(T value) const { return *this | of(value); }

  constexpr void insert(T value) { *this = with(value); }
  constexpr void erase(T value) { *this = without(value); }

  [[nodiscard]] constexpr Iterator begin() const { return Iterator(word_); }
  [[nodiscard]] constexpr Iterator end() const { return Iterator(0); }

  constexpr BitSet operator|(BitSet other) const { return from_word(word_ | other.word_); }
  constexpr BitSet operator&(BitSet other) const { return from_word(word_ & other.word_); }
  constexpr BitSet operator^(BitSet other) const { return from_word(word_ ^ other.word_); }
  constexpr BitSet operator-(BitSet other) const { return from_word(word_ & ~other.word_); }
  constexpr BitSet& operator|=(BitSet other) { return *this = *this | other; }
  constexpr BitSet& operator&=(BitSet other) { return *this = *this & other; }
  constexpr BitSet& operator-=(BitSet other) { return *this = *this - other; }
  constexpr bool operator==(const BitSet&) const = default;

 private:
  Word word_ = 0;
};

}  // namespace kibitz
