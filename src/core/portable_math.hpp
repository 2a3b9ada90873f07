#pragma once

#include <bit>
#include <cstdint>

// Logarithm and exponential from the four basic operations alone. The C library's differ in the
// last digit between machines, which is enough to change an agent's move.

namespace kibitz {

inline constexpr double kLn2 = 0.6931471805599453;

// For positive normal x. Relative error below 1e-9.
constexpr double portable_log(double x) {
  const auto bits = std::bit_cast<std::uint64_t>(x);
  int exponent = static_cast<int>(bits >> 52) - 1023;
  auto mantissa = std::bit_cast<double>((bits & 0xfffffffffffffU) | 0x3ff0000000000000U);
  if (mantissa > 1.4142135623730951) {
    mantissa /= 2;
    ++exponent;
  }
  const double z = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (int k = 11; k > 0; k -= 2) series = series * z * z + 1.0 / k;
  return exponent * kLn2 + 2 * z * series;
}

// Relative error below 1e-9. Arguments are clamped to [-700, 700].
constexpr double portable_exp(double x) {
  if (x < -700) x = -700;
  if (x > 700) x = 700;
  const auto exponent = static_cast<std::int64_t>(x / kLn2 + 1023.5) - 1023;
  const double rest = x - static_cast<double>(exponent) * kLn2;
  double series = 1;
  for (int k = 9; k > 0; --k) series = 1 + series * rest * (1.0 / k);
  return series * std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

}  // namespace kibitz
