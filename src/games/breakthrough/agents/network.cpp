#include "games/breakthrough/agents/network.hpp"

#include <algorithm>

#include "breakthrough_weights.hpp"
#include "nn/packed_file.hpp"
#include "nn/wide.hpp"
#include "search/alpha_beta.hpp"

namespace kibitz::breakthrough {
namespace {

constexpr PackedFormat kEvaluationWeights{"kibitz breakthrough weights", 1};
constexpr int kMostPoints = 40 * kPointsPerLogit;

using Row = Network::Row;

KIBITZ_WIDE void sum_inputs(const Network& network, const Position& position, Row& result) {
  Row sums = network.biases;
  for_each_input(position, [&](int input) {
    for (int i = 0; i < Network::kHidden; ++i) sums[i] += network.inputs[input][i];
  });
  result = sums;
}

KIBITZ_WIDE void move_input(const Row& before, const Row& left, const Row& entered,
                            Row& __restrict after) {
  for (int i = 0; i < Network::kHidden; ++i) after[i] = before[i] - left[i] + entered[i];
}

KIBITZ_WIDE void drop_input(const Row& taken, Row& __restrict sums) {
  for (int i = 0; i < Network::kHidden; ++i) sums[i] -= taken[i];
}

KIBITZ_WIDE int weigh_units(const Row& sums, const Row& weights) {
  int total = 0;
  for (int i = 0; i < Network::kHidden; ++i) {
    const std::int16_t unit =
        std::min<std::int16_t>(std::max<std::int16_t>(sums[i], 0), Network::kHiddenOne);
    // The first product fits 16 bits, which keeps the vectors twice as full.
    total += static_cast<std::int16_t>(unit * weights[i]) * unit;
  }
  return total;
}

template <class AnyNetwork, class Archive>
void pass_weights(AnyNetwork& network, Archive& archive) {
  archive(network.inputs);
  archive(network.biases);
  archive(network.outputs);
  archive(network.tempo);
}

}  // namespace

void Network::start(const Position& position, Memory& memory) const {
  sum_inputs(*this, position, memory.sums[0]);
  sum_inputs(*this, position.turned(), memory.sums[1]);
}

void Network::advance(const Position& position, const Memory& before, Move move,
                      Memory& after) const {
  const int from = origin(move);
  const int to = target(move);
  move_input(before.sums[0], inputs[from], inputs[to], after.sums[1]);
  move_input(before.sums[1], inputs[kSquares + flipped_square(from)],
             inputs[kSquares + flipped_square(to)], after.sums[0]);
  if (position.captures(move)) {
    drop_input(inputs[kSquares + to], after.sums[1]);
    drop_input(inputs[flipped_square(to)], after.sums[0]);
  }
}

int Network::score(const Memory& memory) const {
  const std::int64_t total = std::int64_t{weigh_units(memory.sums[0], outputs[0])} +
                             weigh_units(memory.sums[1], outputs[1]);
  const auto points = total * kPointsPerLogit / (kHiddenOne * kHiddenOne * kOutputOne) + tempo;
  return std::clamp(static_cast<int>(points), -kMostPoints, kMostPoints);
}

int Network::score(const Position& position) const {
  Memory memory;
  start(position, memory);
  return score(memory);
}

std::string Network::bytes() const {
  Packer packer(kEvaluationWeights);
  pass_weights(*this, packer);
  return packer.finish();
}

Network Network::from_bytes(std::string_view bytes) {
  Network network;
  Unpacker unpacker(kEvaluationWeights, bytes);
  pass_weights(network, unpacker);
  unpacker.finish();
  return network;
}

const Network& trained_network() {
  static const Network network = Network::from_bytes(breakthrough_weights());
  return network;
}

}  // namespace kibitz::breakthrough
