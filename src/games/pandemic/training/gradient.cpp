#include "games/pandemic/training/gradient.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "nn/real_layers.hpp"

namespace kibitz::pandemic {
namespace {

using RealHidden = RealNetwork::Hidden;
using RealSecond = RealNetwork::Second;

// A difference between siblings counts this much more than a plain error, up to this size.
constexpr float kSiblingWeight = 3;
constexpr float kLargestSiblingError = 0.15F;

constexpr auto kSecondUnits = [] {
  std::array<std::uint16_t, Network::kSecond> units{};
  std::iota(units.begin(), units.end(), 0);
  return units;
}();

// The slope of the cross-entropy, faded out near certainty. A target with its luck taken out can
// lie outside 0 to 1, where the plain loss has no minimum and would drive the weights without
// bound.
float loss_slope(float log_odds, float target) {
  constexpr float kFade = 20;
  constexpr float kMostLogOdds = 6;
  constexpr float kPullBack = 0.003F;
  const float chance = chance_from_log_odds(log_odds);
  return (chance - target) * std::min(1.0F, kFade * chance * (1 - chance)) +
         kPullBack * (log_odds - std::clamp(log_odds, -kMostLogOdds, kMostLogOdds));
}

}  // namespace

RealNetwork RealNetwork::from(const Network& network) {
  RealNetwork real;
  const auto convert = [](const Network::Hidden& fixed, Hidden& row) {
    for (int i = 0; i < Network::kWidth; ++i) row[i] = 1.0F * fixed[i] / Network::kFirstScale;
  };
  for (int row = 0; row < kFacts.rows; ++row) convert(network.rows[row], real.rows[row]);
  for (int kind = 0; kind < kPartKinds; ++kind)
    convert(network.biases[kind], real.head.biases[kind]);
  for (int unit = 0; unit < Network::kSecond; ++unit) {
    for (int i = 0; i < Network::kPooled; ++i) {
      real.head.second[i][unit] = 1.0F * network.weight(unit, i) / Network::kSecondScale;
    }
    real.head.second_biases[unit] = network.second_biases[unit];
    for (int k = 0; k < Network::kOutputs; ++k)
      real.head.outputs[k][unit] = network.outputs[k][unit];
  }
  std::copy_n(network.output_biases.begin(), Network::kOutputs, real.head.output_biases.begin());
  return real;
}

Network RealNetwork::rounded() const {
  Network network;
  const auto convert = [](const Hidden& row, Network::Hidden& fixed) {
    for (int i = 0; i < Network::kWidth; ++i)
      fixed[i] = nn::to_fixed_point(row[i], Network::kFirstScale);
  };
  for (int row = 0; row < kFacts.rows; ++row) convert(rows[row], network.rows[row]);
  for (int kind = 0; kind < kPartKinds; ++kind) convert(head.biases[kind], network.biases[kind]);
  for (int unit = 0; unit < Network::kSecond; ++unit) {
    for (int i = 0; i < Network::kPooled; ++i) {
      network.weight(unit, i) = nn::to_fixed_point(head.second[i][unit], Network::kSecondScale);
    }
    network.second_biases[unit] = head.second_biases[unit];
    for (int k = 0; k < Network::kOutputs; ++k) network.outputs[k][unit] = head.outputs[k][unit];
  }
  std::copy_n(head.output_biases.begin(), Network::kOutputs, network.output_biases.begin());
  return network;
}

void Gradient::begin(const RealNetwork& network) {
  slopes.head = {};
  boards = 0;
  parts = {};
  pooled = {};
  for (int i = 0; i < Network::kPooled; ++i) {
    for (int unit = 0; unit < Network::kSecond; ++unit) {
      second_by_unit_[i / Network::kWidth][unit][i % Network::kWidth] =
          network.head.second[i][unit];
    }
  }
}

// What a board gives on its way forwards through the network.
struct Gradient::Activations {
  Activations(const RealNetwork& network, const Example& example) {
    const RealNetwork::Head& head = network.head;
    std::array<RealHidden, kPartKinds> settings = head.biases;
    for (int kind = 0; kind < kPartKinds; ++kind) {
      nn::gather_rows(settings[kind], network.rows[0].data(), example.setting(kind));
    }
    for (std::size_t part = 0; part < example.parts.size(); ++part) {
      RealHidden& sum = hidden[part] = settings[example.kind_of(part)];
      nn::gather_rows(sum, network.rows[0].data(), example.facts_of(part));
      float* __restrict pool = &pools[example.kind_of(part) * Network::kWidth];
      for (int i = 0; i < Network::kWidth; ++i) {
        const float raised = sum[i] > 0 ? sum[i] : 0;
        pool[i] += raised < Network::kCeiling ? raised : Network::kCeiling;
      }
    }
    std::size_t count = 0;
    for (std::uint16_t i = 0; i < Network::kPooled; ++i) {
      active.begin()[count] = i;
      count += pools[i] > 0 ? 1 : 0;
    }
    active.resize(count);
    second = head.second_biases;
    nn::gather_rows(second, head.second[0].data(), active, pools.data());
    for (int unit = 0; unit < Network::kSecond; ++unit) {
      gates[unit] = second[unit] > 0 ? 1 : Network::kLeak;
      second[unit] *= gates[unit];
    }
    for (int k = 0; k < Network::kOutputs; ++k) {
      log_odds[k] = head.output_biases[k] + nn::dot(second, head.outputs[k]);
    }
  }

  std::array<RealHidden, Example::kMostParts> hidden;
  nn::Row<float, Network::kPooled> pools{};
  RealSecond second;
  RealSecond gates;
  // The pools above 0.
  FixedList<std::uint16_t, Network::kPooled> active;
  std::array<float, Network::kOutputs> log_odds;
};

void Gradient::add(const RealNetwork& network, const Example& example) {
  const Activations found(network, example);
  EndingChances output_slopes;
  for (int k = 0; k < Network::kOutputs; ++k) {
    output_slopes[k] =
        loss_slope(found.log_odds[k], example.target[k]) * (k == 0 ? 1 : kLossWeight);
  }
  backward(network, example, found, output_slopes);
}

void Gradient::add(const RealNetwork& network, const Siblings& siblings) {
  std::vector<Activations> found;
  found.reserve(siblings.size());
  std::vector<float> errors;
  errors.reserve(siblings.size());
  for (const Example& example : siblings) {
    errors.push_back(chance_from_log_odds(found.emplace_back(network, example).log_odds[0]) -
                     example.target[0]);
  }
  const float shared = std::accumulate(errors.begin(), errors.end(), 0.0F) / errors.size();
  for (std::size_t i = 0; i < siblings.size(); ++i) {
    const float own = std::clamp(errors[i] - shared, -kLargestSiblingError, kLargestSiblingError);
    backward(network, siblings[i], found[i], {kSiblingWeight * own});
  }
}

void Gradient::backward(const RealNetwork& network, const Example& example,
                        const Activations& found, const EndingChances& output_slopes) {
  ++boards;
  RealSecond second_slope{};
  for (int k = 0; k < Network::kOutputs; ++k) {
    slopes.head.output_biases[k] += output_slopes[k];
    nn::add_row(slopes.head.outputs[k], found.second.data(), output_slopes[k]);
    nn::add_row(second_slope, network.head.outputs[k].data(), output_slopes[k]);
  }
  for (int unit = 0; unit < Network::kSecond; ++unit) second_slope[unit] *= found.gates[unit];
  nn::add_row(slopes.head.second_biases, second_slope.data());
  nn::scatter_row(second_slope, slopes.head.second[0].data(), found.active, found.pools.data());
  std::array<RealHidden, kPartKinds> pool_slopes{};
  for (int kind = 0; kind < kPartKinds; ++kind) {
    nn::add_row(pooled[kind], &found.pools[kind * Network::kWidth]);
    nn::gather_rows(pool_slopes[kind], second_by_unit_[kind][0].data(), kSecondUnits,
                    second_slope.data());
  }
  backward_parts(example, found, pool_slopes);
}

// Back through each part, and then the setting.
void Gradient::backward_parts(const Example& example, const Activations& found,
                              const std::array<RealHidden, kPartKinds>& pool_slopes) {
  std::array<RealHidden, kPartKinds> settings{};
  std::array<float, kPartKinds> counts{};
  for (std::size_t part = 0; part < example.parts.size(); ++part) {
    const int kind = example.kind_of(part);
    RealHidden slope;
    for (int i = 0; i < Network::kWidth; ++i) {
      const float passed = pool_slopes[kind][i];
      const float sum = found.hidden[part][i];
      slope[i] = std::abs(2 * sum - Network::kCeiling) < Network::kCeiling ? passed : 0;
    }
    nn::scatter_row(slope, slopes.rows[0].data(), example.facts_of(part));
    for (const Fact fact : example.facts_of(part)) ++uses[fact];
    nn::add_row(settings[kind], slope.data());
    ++counts[kind];
  }
  for (int kind = 0; kind < kPartKinds; ++kind) {
    const Facts setting = example.setting(kind);
    nn::scatter_row(settings[kind], slopes.rows[0].data(), setting);
    for (const Fact fact : setting) uses[fact] += counts[kind];
    nn::add_row(slopes.head.biases[kind], settings[kind].data());
    parts[kind] += counts[kind];
  }
}

}  // namespace kibitz::pandemic
