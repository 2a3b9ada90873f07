#include "games/breakthrough/agents/network.hpp"

#include <algorithm>

#include "breakthrough_weights.hpp"
#include "nn/integer_layers.hpp"
#include "nn/packed_file.hpp"
#include "search/alpha_beta.hpp"

namespace kibitz::breakthrough {
namespace {

constexpr PackedFormat kEvaluationWeights{"kibitz breakthrough weights", 1};
constexpr int kMostPoints = 40 * kPointsPerLogit;

void sum_inputs(const Network& network, const Position& position, Network::Row& sums) {
  const std::array biases = {network.biases.data()};
  nn::sum_rows({biases, network.inputs[0].data(), inputs_of(position)}, sums);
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
  nn::replace_row(before.sums[0].data(), inputs[from].data(), inputs[to].data(), after.sums[1]);
  nn::replace_row(before.sums[1].data(), inputs[kSquares + flipped_square(from)].data(),
                  inputs[kSquares + flipped_square(to)].data(), after.sums[0]);
  if (position.captures(move)) {
    nn::subtract_row(inputs[kSquares + to].data(), after.sums[1]);
    nn::subtract_row(inputs[flipped_square(to)].data(), after.sums[0]);
  }
}

int Network::score(const Memory& memory) const {
  const std::int64_t total =
      std::int64_t{nn::squared_dot(memory.sums[0], outputs[0].data(), kHiddenOne)} +
      nn::squared_dot(memory.sums[1], outputs[1].data(), kHiddenOne);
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
