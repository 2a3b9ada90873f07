#include "nn/integer_layers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "base/error.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nn/integer_layers.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "nn/row_registers.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace kibitz::nn::HWY_NAMESPACE {

using Tag16 = hn::CappedTag<std::int16_t, 32>;
using Tag32 = hn::CappedTag<std::int32_t, 16>;

template <std::size_t Width>
HWY_INLINE RowRegisters<std::int16_t, Width> total_of(const RowSum& terms) {
  RowRegisters<std::int16_t, Width> sum(terms.rows[0]);
  for (const std::int16_t* row : terms.rows.subspan(1)) sum.add(row);
  for (const std::size_t pick : terms.picks) sum.add(terms.table + pick * Width);
  return sum;
}

template <std::size_t Width>
struct SumRows {
  static void run(const RowSum* terms, std::int16_t* sum) { total_of<Width>(*terms).store(sum); }
};

void sum_rows(const RowSum& terms, Int16s sum) {
  run_for_width<SumRows>(sum.size(), &terms, sum.data());
}

void replace_row(const std::int16_t* before, const std::int16_t* removed, const std::int16_t* added,
                 Int16s after) {
  const Tag16 tag;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < after.size(); i += hn::Lanes(tag)) {
    const auto kept = hn::Sub(hn::LoadU(tag, before + i), hn::LoadU(tag, removed + i));
    hn::StoreU(hn::Add(kept, hn::LoadU(tag, added + i)), tag, &after[i]);
  }
}

void subtract_row(const std::int16_t* removed, Int16s sum) {
  const Tag16 tag;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < sum.size(); i += hn::Lanes(tag)) {
    hn::StoreU(hn::Sub(hn::LoadU(tag, &sum[i]), hn::LoadU(tag, removed + i)), tag, &sum[i]);
  }
}

std::int32_t squared_dot(ConstInt16s inputs, const std::int16_t* weights, std::int16_t ceiling) {
  const Tag16 tag;
  const Tag32 wide;
  auto sum = hn::Zero(wide);
  auto spare = hn::Zero(wide);
#pragma GCC unroll 4
  for (std::size_t i = 0; i < inputs.size(); i += hn::Lanes(tag)) {
    const auto unit =
        hn::Min(hn::Max(hn::LoadU(tag, &inputs[i]), hn::Zero(tag)), hn::Set(tag, ceiling));
    const auto weighted = hn::Mul(unit, hn::LoadU(tag, weights + i));
    sum = hn::ReorderWidenMulAccumulate(wide, weighted, unit, sum, spare);
  }
  return hn::GetLane(hn::SumOfLanes(wide, hn::RearrangeToOddPlusEven(sum, spare)));
}

template <std::size_t Width>
struct ClipAndWeigh {
  static void run(const RowSum* terms, std::int16_t ceiling, const std::int16_t* weights,
                  std::int32_t* sums) {
    auto sum = total_of<Width>(*terms);
    sum.clip(ceiling);
    Row<std::int16_t, Width> inputs;
    sum.store(inputs.data());
#if HWY_TARGET == HWY_SCALAR
    // Its vectors have one lane, and cannot hold a pair.
    for (std::size_t unit = 0; unit < kDenseUnits; ++unit) {
      std::int64_t total = 0;
      for (std::size_t i = 0; i < Width; ++i) {
        total += inputs[i] * weights[2 * (i / 2 * kDenseUnits + unit) + i % 2];
      }
      sums[unit] = static_cast<std::int32_t>(total);
    }
#else
    using Sums = RowRegisters<std::int32_t, kDenseUnits>;
    const Tag16 tag;
    const Tag32 wide;
    const DenseSums zeros{};
    Sums total(zeros.data());
    Sums spare(zeros.data());
    // Most inputs are 0, and only the other pairs cost time.
    std::uint64_t pairs = 0;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < decltype(sum)::kVectors; ++i) {
      // Read byte by byte, since a wider read would have to wait for the store.
      std::array<std::uint8_t, 8> bits;
      hn::StoreMaskBits(wide, hn::Ne(hn::BitCast(wide, sum.vectors[i]), hn::Zero(wide)),
                        bits.data());
      pairs |= std::uint64_t{bits[0]} << i * Sums::kLanes;
      if (Sums::kLanes > 8) pairs |= std::uint64_t{bits[1]} << i * Sums::kLanes << 8;
    }
    for (; pairs != 0; pairs &= pairs - 1) {
      const auto first = 2 * static_cast<std::size_t>(std::countr_zero(pairs));
      std::int32_t pair = 0;
      std::memcpy(&pair, &inputs[first], sizeof pair);
      const auto both = hn::BitCast(tag, hn::Set(wide, pair));
#pragma GCC unroll 8
      for (std::size_t i = 0; i < Sums::kVectors; ++i) {
        const auto own = hn::LoadU(tag, weights + first * kDenseUnits + 2 * i * Sums::kLanes);
        total.vectors[i] =
            hn::ReorderWidenMulAccumulate(wide, both, own, total.vectors[i], spare.vectors[i]);
      }
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Sums::kVectors; ++i) {
      total.vectors[i] = hn::RearrangeToOddPlusEven(total.vectors[i], spare.vectors[i]);
    }
    total.store(sums);
#endif
  }
};

void clip_and_weigh(const RowSum& terms, std::int16_t ceiling, ConstInt16s weights,
                    DenseSums& sums) {
  run_for_width<ClipAndWeigh>(weights.size() / kDenseUnits, &terms, ceiling, weights.data(),
                              sums.data());
}

}  // namespace kibitz::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kibitz::nn {

HWY_EXPORT(sum_rows);
HWY_EXPORT(replace_row);
HWY_EXPORT(subtract_row);
HWY_EXPORT(squared_dot);
HWY_EXPORT(clip_and_weigh);

void sum_rows(const RowSum& terms, Int16s sum) { HWY_DYNAMIC_DISPATCH(sum_rows)(terms, sum); }

void replace_row(const std::int16_t* before, const std::int16_t* removed, const std::int16_t* added,
                 Int16s after) {
  HWY_DYNAMIC_DISPATCH(replace_row)(before, removed, added, after);
}

void subtract_row(const std::int16_t* removed, Int16s sum) {
  HWY_DYNAMIC_DISPATCH(subtract_row)(removed, sum);
}

std::int32_t squared_dot(ConstInt16s inputs, const std::int16_t* weights, std::int16_t ceiling) {
  return HWY_DYNAMIC_DISPATCH(squared_dot)(inputs, weights, ceiling);
}

void detail::clip_and_weigh(const RowSum& terms, std::int16_t ceiling, ConstInt16s weights,
                            DenseSums& sums) {
  HWY_DYNAMIC_DISPATCH(clip_and_weigh)(terms, ceiling, weights, sums);
}

std::int16_t to_fixed_point(float weight, int scale) {
  constexpr float kLargest = 32000;
  if (std::isnan(weight)) throw InputError("a weight is not a number; start the training afresh");
  const float scaled = std::clamp(weight * static_cast<float>(scale), -kLargest, kLargest);
  return static_cast<std::int16_t>(scaled + (scaled < 0 ? -0.5F : 0.5F));
}

}  // namespace kibitz::nn
#endif
