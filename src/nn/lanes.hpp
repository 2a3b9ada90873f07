#pragma once

#include <cstddef>
#include <cstring>

// Arithmetic on whole rows of numbers, in vector registers. Each lane is computed by itself, so the
// results do not depend on the width of the vectors.

namespace kibitz {

#if defined(__AVX512BW__)
inline constexpr std::size_t kVectorBytes = 64;
#elif defined(__x86_64__)
inline constexpr std::size_t kVectorBytes = 32;
#else
inline constexpr std::size_t kVectorBytes = 16;
#endif

// A std::array of numbers, held so that a loop keeps it in registers. Left to itself, the compiler
// would turn the loops of a sum of rows inside out.
template <class Row, class Number = typename Row::value_type>
class Lanes {
 public:
  [[gnu::always_inline]] explicit Lanes(const Row& row) {
    each(row, [](Vector& own, const Vector& other) { own = other; });
  }

  [[gnu::always_inline]] void add(const Row& row) {
    each(row, [](Vector& own, const Vector& other) { own += other; });
  }
  [[gnu::always_inline]] void add(const Row& row, Number factor) {
    each(row, [&](Vector& own, const Vector& other) { own += other * factor; });
  }
  // The lesser of each lane and the row's plus `extra`.
  [[gnu::always_inline]] void lower_to(const Row& row, Number extra) {
    each(row, [&](Vector& own, const Vector& other) {
      own = other + extra < own ? other + extra : own;
    });
  }
  [[gnu::always_inline]] void clamp(Number low, Number high) {
#pragma GCC unroll 16
    for (Vector& own : vectors_) {
      own = own < low ? low : own;
      own = own > high ? high : own;
    }
  }

  [[gnu::always_inline]] void store(Row& row) const {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kVectors; ++i)
      std::memcpy(row.data() + i * kLanes, &vectors_[i], kVectorBytes);
  }
  [[gnu::always_inline]] void add_to(Row& row, Number factor = 1) const {
    Lanes sum(row);
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kVectors; ++i) sum.vectors_[i] += vectors_[i] * factor;
    sum.store(row);
  }

 private:
  // NOLINTNEXTLINE(modernize-use-using): GCC drops the attribute from an alias in a template.
  typedef Number Vector __attribute__((vector_size(kVectorBytes)));
  static constexpr std::size_t kLanes = kVectorBytes / sizeof(Number);
  static constexpr std::size_t kVectors = sizeof(Row) / kVectorBytes;

  template <class Work>
  [[gnu::always_inline]] void each(const Row& row, Work work) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kVectors; ++i) {
      Vector other;
      std::memcpy(&other, row.data() + i * kLanes, kVectorBytes);
      work(vectors_[i], other);
    }
  }

  Vector vectors_[kVectors];  // NOLINT(modernize-avoid-c-arrays): so does a template argument.
};

}  // namespace kibitz
