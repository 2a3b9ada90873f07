#include "games/breakthrough/agents/network.hpp"

#include <algorithm>

#include "breakthrough_weights.hpp"
#include "core/error.hpp"
#include "search/alpha_beta.hpp"
#include "search/wide.hpp"

namespace kibitz::breakthrough {
namespace {

constexpr std::string_view kNetworkHeader = "kibitz breakthrough network 1\n";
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

template <class AnyNetwork, class Visit>
void for_each_weight(AnyNetwork& network, Visit visit) {
  for (auto& row : network.inputs) std::ranges::for_each(row, visit);
  std::ranges::for_each(network.biases, visit);
  for (auto& row : network.outputs) std::ranges::for_each(row, visit);
  visit(network.tempo);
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
  std::string bytes(kNetworkHeader);
  for_each_weight(*this, [&](std::int16_t weight) {
    bytes += static_cast<char>(weight & 0xff);
    bytes += static_cast<char>(weight >> 8);
  });
  return bytes;
}

Network Network::from_bytes(std::string_view bytes) {
  Network network;
  if (!bytes.starts_with(kNetworkHeader) || bytes.size() != network.bytes().size()) {
    throw InputError("these are not Breakthrough weights of version 1, or they are cut short");
  }
  bytes.remove_prefix(kNetworkHeader.size());
  for_each_weight(network, [&](std::int16_t& weight) {
    weight = static_cast<std::int16_t>(static_cast<std::uint8_t>(bytes[0]) |
                                       static_cast<std::uint8_t>(bytes[1]) << 8);
    bytes.remove_prefix(2);
  });
  return network;
}

const Network& trained_network() {
  static const Network network = Network::from_bytes(breakthrough_weights());
  return network;
}

}  // namespace kibitz::breakthrough
