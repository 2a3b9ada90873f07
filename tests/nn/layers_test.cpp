#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "base/error.hpp"
#include "core/rng.hpp"
#include "nn/integer_layers.hpp"
#include "nn/real_layers.hpp"

// Each layer against its definition, bit for bit, with every instruction set that this machine has.

namespace kibitz::nn {
namespace {

constexpr std::array<std::uint16_t, 4> kPicks = {3, 0, 3, 1};

template <class Check>
void for_each_target_and_width(Check check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const std::size_t width : {32, 64, 96, 128}) {
      SCOPED_TRACE(std::string(hwy::TargetName(target)) + " " + std::to_string(width));
      Rng rng(width);
      check(width, rng);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

template <class Number>
std::vector<Number> random_numbers(std::size_t count, double spread, Rng& rng) {
  std::vector<Number> numbers(count);
  for (Number& number : numbers) number = static_cast<Number>(spread * (2 * rng.unit() - 1));
  return numbers;
}

TEST(IntegerLayers, SumAndReplaceRows) {
  for_each_target_and_width([](std::size_t width, Rng& rng) {
    const auto table = random_numbers<std::int16_t>(4 * width, 1000, rng);
    const auto row = [&](std::size_t number) { return &table[number * width]; };
    const std::array rows = {row(2), row(0)};
    std::vector<std::int16_t> sum(width);
    std::vector<std::int16_t> replaced(width);
    sum_rows({rows, table.data(), kPicks}, sum);
    replace_row(row(0), row(1), row(2), replaced);
    subtract_row(row(3), replaced);
    for (std::size_t i = 0; i < width; ++i) {
      const int expected = 2 * row(0)[i] + row(1)[i] + row(2)[i] + 2 * row(3)[i];
      ASSERT_EQ(sum[i], expected);
      ASSERT_EQ(replaced[i], row(0)[i] - row(1)[i] + row(2)[i] - row(3)[i]);
    }
  });
}

TEST(IntegerLayers, WeighSquaresOfClippedInputs) {
  for_each_target_and_width([](std::size_t width, Rng& rng) {
    const auto inputs = random_numbers<std::int16_t>(width, 400, rng);
    const auto weights = random_numbers<std::int16_t>(width, 128, rng);
    int expected = 0;
    for (std::size_t i = 0; i < width; ++i) {
      const int unit = std::clamp<int>(inputs[i], 0, 255);
      expected += weights[i] * unit * unit;
    }
    EXPECT_EQ(squared_dot(inputs, weights.data(), 255), expected);
  });
}

TEST(IntegerLayers, ADenseLayerWeighsTheClippedSum) {
  constexpr std::size_t kInputs = 96;
  for_each_target_and_width([](std::size_t /*width*/, Rng& rng) {
    const auto layer = std::make_unique<DenseLayer<kInputs>>();
    const auto weights = random_numbers<std::int16_t>(kInputs * kDenseUnits, 3000, rng);
    const auto table = random_numbers<std::int16_t>(4 * kInputs, 1000, rng);
    const std::array rows = {table.data()};
    std::vector<std::int16_t> sum(kInputs);
    sum_rows({rows, table.data(), kPicks}, sum);
    DenseSums expected{};
    for (std::size_t i = 0; i < weights.size(); ++i) {
      layer->weight(i / kInputs, i % kInputs) = weights[i];
      expected[i / kInputs] += weights[i] * std::clamp<int>(sum[i % kInputs], 0, 900);
    }
    DenseSums found{};
    layer->run({rows, table.data(), kPicks}, 900, found);
    ASSERT_EQ(found, expected);
  });
}

TEST(IntegerLayers, RoundToTheNearestThatFits) {
  EXPECT_EQ(to_fixed_point(-0.26F, 10), -3);
  EXPECT_EQ(to_fixed_point(1e9F, 10), 32000);
  EXPECT_THROW(to_fixed_point(NAN, 10), InputError);
}

TEST(RealLayers, GatherAndScatterRows) {
  for_each_target_and_width([](std::size_t width, Rng& rng) {
    const auto table = random_numbers<float>(4 * width, 1, rng);
    const auto factors = random_numbers<float>(4, 1, rng);
    for (const float* given : {factors.data(), static_cast<const float*>(nullptr)}) {
      std::vector<float> sum(width, 0.5F);
      std::vector<float> scattered = table;
      std::vector<float> expected_sum = sum;
      std::vector<float> expected_table = table;
      gather_rows(sum, table.data(), kPicks, given);
      scatter_row(sum, scattered.data(), kPicks, given);
      for (const std::size_t pick : kPicks) {
        const float factor = given != nullptr ? given[pick] : 1;
        for (std::size_t i = 0; i < width; ++i) {
          expected_sum[i] += table[pick * width + i] * factor;
          expected_table[pick * width + i] += sum[i] * factor;
        }
      }
      ASSERT_EQ(sum, expected_sum);
      ASSERT_EQ(scattered, expected_table);
    }
  });
}

TEST(RealLayers, AdamFollowsItsFormula) {
  for_each_target_and_width([](std::size_t width, Rng& rng) {
    const AdamStep step{.rate = 0.01F, .decay = 0.1F, .mean_scale = 10, .epsilon = 0.3F};
    const auto before = random_numbers<float>(width, 1, rng);
    const auto gradient = random_numbers<float>(width, 1, rng);
    std::vector<float> weights = before;
    std::vector<float> change = gradient;
    std::vector<float> means(width);
    std::vector<float> squares(width);
    adam(step, {weights, means.data(), squares.data()}, change.data());
    for (std::size_t i = 0; i < width; ++i) {
      const float mean = (1 - step.mean_memory) * gradient[i];
      const float square = (1 - step.square_memory) * (gradient[i] * gradient[i]);
      ASSERT_EQ(change[i], -0.01F * (10 * mean / (std::sqrt(square) + 0.3F) + 0.1F * before[i]));
      ASSERT_EQ(weights[i], before[i] + change[i]);
      ASSERT_EQ(squares[i], square);
    }
  });
}

}  // namespace
}  // namespace kibitz::nn
