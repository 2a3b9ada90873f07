#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "nn/row.hpp"

// The layers of a network in training, forwards and backwards, in floating point.

namespace kibitz::nn {

using Reals = std::span<float>;
using ConstReals = std::span<const float>;

// sum += factor * row.
void add_row(Reals sum, const float* row, float factor = 1);

// Adds the picked rows of a table to `sum`. With `factors`, row n counts factors[n] times.
void gather_rows(Reals sum, const float* table, Picks picks, const float* factors = nullptr);
// The way back: adds `row` to each picked row of a table, factors[n] times to row n.
void scatter_row(ConstReals row, float* table, Picks picks, const float* factors = nullptr);

// mean += share * (now - mean).
void move_towards(Reals mean, const float* now, float share);

// Eight running sums are kept whatever the width of the vectors, so all machines agree.
inline float dot(ConstReals a, ConstReals b) {
  std::array<float, 8> sums{};
  for (std::size_t first = 0; first < a.size(); first += sums.size()) {
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += a[first + i] * b[first + i];
  }
  return ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

// One step of AdamW (Kingma and Ba; Loshchilov and Hutter).
struct AdamStep {
  float rate = 0;
  float decay = 0;
  // The share of each moment that a step keeps.
  float mean_memory = 0.9F;
  float square_memory = 0.999F;
  // They correct the moments of the first steps.
  float mean_scale = 1;
  float square_scale = 1;
  // The divisor is sqrt(square + least_square) + epsilon.
  float least_square = 0;
  float epsilon = 0;
  // Added to the gradient, to keep unused weights away from denormal numbers, which are slow.
  float least_gradient = 1e-12F;
};

// A row of weights, with the running means of its gradient and of the gradient's square.
struct AdamRow {
  Reals weights;
  float* means;
  float* squares;
};

// Replaces `gradient` by the change that it made to the weights.
void adam(const AdamStep& step, const AdamRow& row, float* gradient);

}  // namespace kibitz::nn
