// Highway's form of include guard, which lets a header in once for each instruction set.
#if defined(KIBITZ_NN_ROW_REGISTERS) == defined(HWY_TARGET_TOGGLE)
#ifdef KIBITZ_NN_ROW_REGISTERS
#undef KIBITZ_NN_ROW_REGISTERS
#else
#define KIBITZ_NN_ROW_REGISTERS
#endif

#include <hwy/highway.h>

#include <cassert>
#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace kibitz::nn::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A whole row, held in vector registers while other rows are added to it.
template <class Number, std::size_t Width>
struct RowRegisters {
  using Tag = hn::CappedTag<Number, 32>;
  using Vector = hn::Vec<Tag>;
  static constexpr std::size_t kLanes = hn::MaxLanes(Tag());
  static constexpr std::size_t kVectors = Width / kLanes;

  HWY_INLINE explicit RowRegisters(const Number* row) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kVectors; ++i) vectors[i] = at(row, i);
  }

  HWY_INLINE static Vector at(const Number* row, std::size_t i) {
    return hn::LoadU(Tag(), row + i * kLanes);
  }
  HWY_INLINE void add(const Number* row) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kVectors; ++i) vectors[i] = hn::Add(vectors[i], at(row, i));
  }
  HWY_INLINE void add(const Number* row, Vector factor) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kVectors; ++i) {
      vectors[i] = hn::Add(vectors[i], hn::Mul(at(row, i), factor));
    }
  }
  HWY_INLINE void clip(Number ceiling) {
#pragma GCC unroll 16
    for (Vector& own : vectors) {
      own = hn::Min(hn::Max(own, hn::Zero(Tag())), hn::Set(Tag(), ceiling));
    }
  }
  HWY_INLINE void store(Number* row) const {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kVectors; ++i) hn::StoreU(vectors[i], Tag(), row + i * kLanes);
  }
  HWY_INLINE void add_to(Number* row, Vector factor) const {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kVectors; ++i) {
      hn::StoreU(hn::Add(at(row, i), hn::Mul(vectors[i], factor)), Tag(), row + i * kLanes);
    }
  }
  HWY_INLINE void add_to(Number* row) const {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kVectors; ++i) {
      hn::StoreU(hn::Add(at(row, i), vectors[i]), Tag(), row + i * kLanes);
    }
  }

  Vector vectors[kVectors];
};

// Calls Kernel<width>::run, whose loops then have fixed lengths.
template <template <std::size_t> class Kernel, class... Arguments>
HWY_INLINE void run_for_width(std::size_t width, Arguments... arguments) {
  if (width == 96) return Kernel<96>::run(arguments...);
  if (width == 128) return Kernel<128>::run(arguments...);
  if (width == 64) return Kernel<64>::run(arguments...);
  assert(width == 32);
  Kernel<32>::run(arguments...);
}

}  // namespace kibitz::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
