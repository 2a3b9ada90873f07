#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "nn/row.hpp"

// The layers of a network in play, in 16-bit fixed point.

namespace kibitz::nn {

using Int16s = std::span<std::int16_t>;
using ConstInt16s = std::span<const std::int16_t>;

// A sum of rows: at least one that is given by its address, and those that are picked from a table.
struct RowSum {
  std::span<const std::int16_t* const> rows;
  const std::int16_t* table;
  Picks picks;
};

void sum_rows(const RowSum& terms, Int16s sum);
// after = before - removed + added.
void replace_row(const std::int16_t* before, const std::int16_t* removed, const std::int16_t* added,
                 Int16s after);
void subtract_row(const std::int16_t* removed, Int16s sum);

// The sum of weight * clipped * clipped, where each input is clipped to between 0 and `ceiling`.
// A weight times the ceiling must fit 16 bits.
std::int32_t squared_dot(ConstInt16s inputs, const std::int16_t* weights, std::int16_t ceiling);

// A fully connected layer with 32 units.
inline constexpr std::size_t kDenseUnits = 32;
using DenseSums = Row<std::int32_t, kDenseUnits>;

namespace detail {
void clip_and_weigh(const RowSum& terms, std::int16_t ceiling, ConstInt16s weights,
                    DenseSums& sums);
}  // namespace detail

template <std::size_t Inputs>
class DenseLayer {
 public:
  [[nodiscard]] std::int16_t& weight(std::size_t unit, std::size_t input) {
    return weights_[place(unit, input)];
  }
  [[nodiscard]] std::int16_t weight(std::size_t unit, std::size_t input) const {
    return weights_[place(unit, input)];
  }
  // Its inputs are the numbers of a sum of rows, each clipped to between 0 and `ceiling`.
  void run(const RowSum& terms, std::int16_t ceiling, DenseSums& sums) const {
    detail::clip_and_weigh(terms, ceiling, weights_, sums);
  }

 private:
  // Processors multiply two neighbouring inputs at once.
  static std::size_t place(std::size_t unit, std::size_t input) {
    return 2 * (input / 2 * kDenseUnits + unit) + input % 2;
  }

  Row<std::int16_t, Inputs * kDenseUnits> weights_{};
};

// weight * scale, to the nearest that fits. Throws InputError for what is not a number.
std::int16_t to_fixed_point(float weight, int scale);

}  // namespace kibitz::nn
