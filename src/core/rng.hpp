#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>

#include "base/mix_bits.hpp"

namespace kibitz {

// The seed of stream number `stream` under `seed`. Different streams are independent.
constexpr std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t stream) {
  constexpr std::uint64_t kGolden = 0x9e3779b97f4a7c15U;
  return mix_bits(mix_bits(seed + kGolden) + (stream + 1) * kGolden);
}

// xoshiro256++ (Blackman and Vigna). Written out, with its distributions, because the standard
// library's differ between platforms.
class Rng {
 public:
  constexpr explicit Rng(std::uint64_t seed)
      : s_{derive_seed(seed, 0), derive_seed(seed, 1), derive_seed(seed, 2), derive_seed(seed, 3)} {
  }

  constexpr std::uint64_t next() {
    const std::uint64_t result = std::rotl(s_[0] + s_[3], 23) + s_[0];
    const std::uint64_t shifted = s_[1] << 17;
    s_[2] ^= s_[0];
    s_[3] ^= s_[1];
    s_[1] ^= s_[2];
    s_[0] ^= s_[3];
    s_[2] ^= shifted;
    s_[3] = std::rotl(s_[3], 45);
    return result;
  }

  // Uniform in [0, bound). Scaling 64 bits leaves a bias below bound / 2^64.
  constexpr std::size_t below(std::size_t bound) {
    return static_cast<std::size_t>((static_cast<__uint128_t>(next()) * bound) >> 64);
  }

  // Uniform in [0, 1).
  constexpr double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  // Mean 0 and deviation 1, close to normal: a sum of twelve uniforms needs no maths library.
  constexpr double bell() {
    double sum = -6;
    for (int i = 0; i < 12; ++i) sum += unit();
    return sum;
  }

  template <class List>
  constexpr auto pick(const List& list) {
    return list[below(std::size(list))];
  }

  template <class T>
  constexpr void shuffle(std::span<T> items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::array<std::uint64_t, 4> s_;
};

}  // namespace kibitz
