#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

// The layers in this folder work on rows of numbers: a multiple of 16, and in a table 32, 64, 96 or
// 128. They choose their vector
// instructions when the program runs, and every choice gives the same bits: integers wrap round,
// and each lane of a real row is computed by itself, in a fixed order.

namespace kibitz::nn {

template <class Number, std::size_t Width>
struct alignas(64) Row : std::array<Number, Width> {
  static_assert(Width % 16 == 0);
};

// The numbers of some rows of a table. A table is given as the address of its first number.
using Picks = std::span<const std::uint16_t>;

}  // namespace kibitz::nn
