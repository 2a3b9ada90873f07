#include "nn/real_layers.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nn/real_layers.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "nn/row_registers.hpp"
// clang-format on

// No product here is fused with its sum: that rounds differently, and not every machine has it.

HWY_BEFORE_NAMESPACE();
namespace kibitz::nn::HWY_NAMESPACE {

using RealTag = hn::CappedTag<float, 32>;

template <std::size_t Width>
struct GatherRows {
  static void run(float* out, const float* table, Picks picks, const float* factors) {
    RowRegisters<float, Width> sum(out);
    if (factors == nullptr) {
      for (const std::size_t pick : picks) sum.add(table + pick * Width);
    } else {
      for (const std::size_t pick : picks) {
        sum.add(table + pick * Width, hn::Set(RealTag(), factors[pick]));
      }
    }
    sum.store(out);
  }
};

template <std::size_t Width>
struct ScatterRow {
  static void run(const float* given, float* table, Picks picks, const float* factors) {
    const RowRegisters<float, Width> row(given);
    if (factors == nullptr) {
      for (const std::size_t pick : picks) row.add_to(table + pick * Width);
    } else {
      for (const std::size_t pick : picks) {
        row.add_to(table + pick * Width, hn::Set(RealTag(), factors[pick]));
      }
    }
  }
};

void gather_rows(Reals sum, const float* table, Picks picks, const float* factors) {
  run_for_width<GatherRows>(sum.size(), sum.data(), table, picks, factors);
}

void scatter_row(ConstReals row, float* table, Picks picks, const float* factors) {
  run_for_width<ScatterRow>(row.size(), row.data(), table, picks, factors);
}

void add_row(Reals sum, const float* row, float factor) {
  const RealTag tag;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < sum.size(); i += hn::Lanes(tag)) {
    const auto more = hn::Mul(hn::LoadU(tag, row + i), hn::Set(tag, factor));
    hn::StoreU(hn::Add(hn::LoadU(tag, &sum[i]), more), tag, &sum[i]);
  }
}

HWY_INLINE hn::Vec<RealTag> moved(hn::Vec<RealTag> mean, hn::Vec<RealTag> now, float share) {
  return hn::Add(mean, hn::Mul(hn::Set(RealTag(), share), hn::Sub(now, mean)));
}

void move_towards(Reals mean, const float* now, float share) {
  const RealTag tag;
  for (std::size_t i = 0; i < mean.size(); i += hn::Lanes(tag)) {
    hn::StoreU(moved(hn::LoadU(tag, &mean[i]), hn::LoadU(tag, now + i), share), tag, &mean[i]);
  }
}

void adam(const AdamStep& given_step, const AdamRow& given_row, float* gradient) {
  // Copies, which the stores below cannot be suspected of changing.
  const AdamStep step = given_step;
  const AdamRow row = given_row;
  const RealTag tag;
  for (std::size_t i = 0; i < row.weights.size(); i += hn::Lanes(tag)) {
    const auto now = hn::Add(hn::LoadU(tag, gradient + i), hn::Set(tag, step.least_gradient));
    const auto mean = moved(hn::LoadU(tag, row.means + i), now, 1 - step.mean_memory);
    const auto square =
        moved(hn::LoadU(tag, row.squares + i), hn::Mul(now, now), 1 - step.square_memory);
    const auto spread = hn::Sqrt(
        hn::Add(hn::Mul(hn::Set(tag, step.square_scale), square), hn::Set(tag, step.least_square)));
    const auto direction = hn::Div(hn::Mul(hn::Set(tag, step.mean_scale), mean),
                                   hn::Add(spread, hn::Set(tag, step.epsilon)));
    const auto weights = hn::LoadU(tag, &row.weights[i]);
    const auto change = hn::Mul(hn::Set(tag, -step.rate),
                                hn::Add(direction, hn::Mul(hn::Set(tag, step.decay), weights)));
    hn::StoreU(mean, tag, row.means + i);
    hn::StoreU(square, tag, row.squares + i);
    hn::StoreU(hn::Add(weights, change), tag, &row.weights[i]);
    hn::StoreU(change, tag, gradient + i);
  }
}

}  // namespace kibitz::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kibitz::nn {

HWY_EXPORT(add_row);
HWY_EXPORT(gather_rows);
HWY_EXPORT(scatter_row);
HWY_EXPORT(move_towards);
HWY_EXPORT(adam);

void add_row(Reals sum, const float* row, float factor) {
  HWY_DYNAMIC_DISPATCH(add_row)(sum, row, factor);
}

void gather_rows(Reals sum, const float* table, Picks picks, const float* factors) {
  HWY_DYNAMIC_DISPATCH(gather_rows)(sum, table, picks, factors);
}

void scatter_row(ConstReals row, float* table, Picks picks, const float* factors) {
  HWY_DYNAMIC_DISPATCH(scatter_row)(row, table, picks, factors);
}

void move_towards(Reals mean, const float* now, float share) {
  HWY_DYNAMIC_DISPATCH(move_towards)(mean, now, share);
}

void adam(const AdamStep& step, const AdamRow& row, float* gradient) {
  HWY_DYNAMIC_DISPATCH(adam)(step, row, gradient);
}

}  // namespace kibitz::nn
#endif
