#include "games/breakthrough/training/learner.hpp"

#include <algorithm>
#include <utility>

#include "core/portable_math.hpp"
#include "nn/integer_layers.hpp"
#include "nn/real_layers.hpp"
#include "search/alpha_beta.hpp"

namespace kibitz::breakthrough {
namespace {

constexpr int kUnits = Network::kHidden;
constexpr float kMomentum = 0.9F;
constexpr float kSquareMomentum = 0.995F;
constexpr float kSmallestSquare = 1e-10F;
constexpr float kWeightDecay = 0.01F;
constexpr double kFirstSpread = 0.05;
constexpr float kFirstBias = 0.3F;

// File a changes places with file h, and so on.
constexpr Bitboard mirrored(Bitboard squares) {
  squares = ((squares >> 1) & 0x5555555555555555U) | ((squares & 0x5555555555555555U) << 1);
  squares = ((squares >> 2) & 0x3333333333333333U) | ((squares & 0x3333333333333333U) << 2);
  return ((squares >> 4) & 0x0f0f0f0f0f0f0f0fU) | ((squares & 0x0f0f0f0f0f0f0f0fU) << 4);
}

// Folding in halves fixes the order of the additions and still lets them use vectors.
float total_of(std::array<float, kUnits> terms) {
#pragma GCC unroll 8
  for (int half = kUnits / 2; half > 0; half /= 2) {
    for (int i = 0; i < half; ++i) terms[i] += terms[half + i];
  }
  return terms[0];
}

}  // namespace

Learner::Learner(Rng& rng) {
  for (int row = 0; row < kTempoRow; ++row) {
    for (float& weight : weights_[row]) weight = static_cast<float>(kFirstSpread * rng.bell());
  }
  weights_[kBiasRow].fill(kFirstBias);
}

void Learner::add_gradient(const Example& example) {
  const std::array<Position, 2> views = {example.position, example.position.turned()};
  std::array<Row, 2> units{};
  Row terms{};
  for (int side = 0; side < 2; ++side) {
    Row sums = weights_[kBiasRow];
    nn::gather_rows(sums, weights_[0].data(), inputs_of(views[side]));
    for (int i = 0; i < kUnits; ++i) {
      const float positive = sums[i] > 0 ? sums[i] : 0;
      units[side][i] = positive < 1 ? positive : 1;
    }
    for (int i = 0; i < kUnits; ++i) {
      terms[i] += units[side][i] * units[side][i] * weights_[kOutputRow + side][i];
    }
  }
  const float logit = total_of(terms) + weights_[kTempoRow][0];
  const float error = static_cast<float>(1 / (1 + portable_exp(-logit))) - example.chance;
  gradients_[kTempoRow][0] += error;
  for (int side = 0; side < 2; ++side) {
    Row slopes;
    for (int i = 0; i < kUnits; ++i) {
      const float unit = units[side][i];
      gradients_[kOutputRow + side][i] += error * unit * unit;
      slopes[i] = unit < 1 ? unit : 0;
    }
    for (int i = 0; i < kUnits; ++i) slopes[i] *= 2 * error * weights_[kOutputRow + side][i];
    nn::add_row(gradients_[kBiasRow], slopes.data());
    nn::scatter_row(slopes, gradients_[0].data(), inputs_of(views[side]));
  }
}

void Learner::step(std::span<const Example> examples, float rate, Rng& rng) {
  std::array<Example, kBatch> batch;
  for (Example& example : batch) example = rng.pick(examples);
  for (Example& example : batch) {
    Position& position = example.position;
    if (rng.below(2) == 0) position = {mirrored(position.mine), mirrored(position.theirs)};
    add_gradient(example);
  }
  // Learn as if each input had a mean of 0. Otherwise the pieces at home, which are nearly always
  // there, all pull one way and switch hidden units off for good.
  std::array<float, Network::kInputs> shares{};
  for (const Example& example : batch) {
    for (const Position& view : {example.position, example.position.turned()}) {
      for (const int input : inputs_of(view)) shares[input] += 0.5F / kBatch;
    }
  }
  for (int input = 0; input < Network::kInputs; ++input) {
    nn::add_row(gradients_[input], gradients_[kBiasRow].data(), -shares[input]);
    nn::add_row(weights_[kBiasRow], weights_[input].data(), shares[input]);
  }
  descend(rate);
  for (int input = 0; input < Network::kInputs; ++input) {
    nn::add_row(weights_[kBiasRow], weights_[input].data(), -shares[input]);
  }
}

void Learner::descend(float rate) {
  const nn::AdamStep step{.rate = rate,
                          .decay = kWeightDecay,
                          .mean_memory = kMomentum,
                          .square_memory = kSquareMomentum,
                          .least_square = kSmallestSquare,
                          .least_gradient = kSmallestSquare};
  for (int row = 0; row < kRows; ++row) {
    const float limit = row < kOutputRow ? 1.0F * Network::kInputLimit / Network::kHiddenOne
                                         : 1.0F * Network::kOutputLimit / Network::kOutputOne;
    Row gradients = std::exchange(gradients_[row], {});
    nn::adam(step, {weights_[row], means_[row].data(), squares_[row].data()}, gradients.data());
    for (float& weight : weights_[row]) weight = std::clamp(weight, -limit, limit);
  }
}

Network Learner::network() const {
  const auto convert = [&](int row, int one, Network::Row& into) {
    for (int i = 0; i < kUnits; ++i) into[i] = nn::to_fixed_point(weights_[row][i], one);
  };
  Network network;
  for (int row = 0; row < kBiasRow; ++row) convert(row, Network::kHiddenOne, network.inputs[row]);
  convert(kBiasRow, Network::kHiddenOne, network.biases);
  for (int side = 0; side < 2; ++side) {
    convert(kOutputRow + side, Network::kOutputOne, network.outputs[side]);
  }
  network.tempo = nn::to_fixed_point(weights_[kTempoRow][0], kPointsPerLogit);
  return network;
}

}  // namespace kibitz::breakthrough
