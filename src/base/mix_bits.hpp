#pragma once

#include <cstdint>

namespace kibitz {

// The output function of SplitMix64 (Steele, Lea and Flood): a bijection that mixes every bit.
constexpr std::uint64_t mix_bits(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
  x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
  return x ^ (x >> 31);
}

}  // namespace kibitz
