#include "games/pandemic/training/gradient.hpp"

#include <cmath>
#include <span>

#include "base/error.hpp"
#include "nn/lanes.hpp"
#include "nn/wide.hpp"

namespace kibitz::pandemic {
namespace {

using RealHidden = RealNetwork::Hidden;
using RealSecond = RealNetwork::Second;

template <class Floats>
void add_to(Floats& sum, const Floats& more) {
  Lanes(more).add_to(sum);
}

template <class Floats>
void add_scaled(Floats& sum, const Floats& more, float factor) {
  Lanes(more).add_to(sum, factor);
}

// Summed in a fixed order that vectorises.
float dot(const RealSecond& a, const RealSecond& b) {
  std::array<float, 8> sums{};
  for (int unit = 0; unit < Network::kSecond; unit += 8) {
    for (int i = 0; i < 8; ++i) sums[i] += a[unit + i] * b[unit + i];
  }
  return ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

RealHidden sum_of_rows(const RealHidden& start, const RealHidden* rows,
                       std::span<const Row> facts) {
  Lanes sum(start);
  for (const Row fact : facts) sum.add(rows[fact]);
  RealHidden result;
  sum.store(result);
  return result;
}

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

std::int16_t to_fixed(float weight, int scale) {
  if (std::isnan(weight)) throw InputError("a weight is not a number; start the training afresh");
  const float scaled = std::clamp(weight * scale, -32000.0F, 32000.0F);
  return static_cast<std::int16_t>(scaled + (scaled < 0 ? -0.5F : 0.5F));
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
      real.head.second[i][unit] = 1.0F * network.second[unit][i] / Network::kSecondScale;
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
    for (int i = 0; i < Network::kWidth; ++i) fixed[i] = to_fixed(row[i], Network::kFirstScale);
  };
  for (int row = 0; row < kFacts.rows; ++row) convert(rows[row], network.rows[row]);
  for (int kind = 0; kind < kPartKinds; ++kind) convert(head.biases[kind], network.biases[kind]);
  for (int unit = 0; unit < Network::kSecond; ++unit) {
    for (int i = 0; i < Network::kPooled; ++i) {
      network.second[unit][i] = to_fixed(head.second[i][unit], Network::kSecondScale);
    }
    network.second_biases[unit] = head.second_biases[unit];
    for (int k = 0; k < Network::kOutputs; ++k) network.outputs[k][unit] = head.outputs[k][unit];
  }
  std::copy_n(head.output_biases.begin(), Network::kOutputs, network.output_biases.begin());
  return network;
}

void Gradient::begin(const RealNetwork& network) {
  slopes.head = {};
  parts = {};
  pooled = {};
  for (int i = 0; i < Network::kPooled; ++i) {
    for (int unit = 0; unit < Network::kSecond; ++unit) {
      second_by_unit_[i / Network::kWidth][unit][i % Network::kWidth] =
          network.head.second[i][unit];
    }
  }
}

KIBITZ_WIDE void Gradient::add(const RealNetwork& network, const Example& example) {
  const RealNetwork::Head& head = network.head;

  // 1. Forward.
  std::array<RealHidden, kPartKinds> settings;
  for (std::size_t kind = 0; kind < kPartKinds; ++kind) {
    settings[kind] = sum_of_rows(head.biases[kind], &network.rows[kind * kFacts.setting_rows],
                                 example.setting());
  }
  std::array<RealHidden, 2 * kMaxColors + kMaxPlayers + 1> hidden;
  std::array<RealHidden, kPartKinds> pools{};
  for (std::size_t part = 0; part < example.parts.size(); ++part) {
    const RealHidden sum =
        sum_of_rows(settings[example.kind_of(part)], network.rows.data(), example.facts_of(part));
    hidden[part] = sum;
    for (int i = 0; i < Network::kWidth; ++i) {
      const float raised = sum[i] > 0 ? sum[i] : 0;
      pools[example.kind_of(part)][i] += raised < Network::kCeiling ? raised : Network::kCeiling;
    }
  }
  const auto inputs = std::bit_cast<std::array<float, Network::kPooled>>(pools);
  std::array<int, Network::kPooled> active;
  int actives = 0;
  for (int kind = 0; kind < kPartKinds; ++kind) add_to(pooled[kind], pools[kind]);
  for (int i = 0; i < Network::kPooled; ++i) {
    active[actives] = i;
    actives += inputs[i] > 0 ? 1 : 0;
  }
  Lanes second_sum(head.second_biases);
  for (const int i : std::span(active).first(actives)) second_sum.add(head.second[i], inputs[i]);
  RealSecond second;
  second_sum.store(second);
  RealSecond gates;
  for (int unit = 0; unit < Network::kSecond; ++unit) {
    gates[unit] = second[unit] > 0 ? 1 : Network::kLeak;
    second[unit] *= gates[unit];
  }

  // 2. Back through the head. Each pool is replaced by its slope.
  RealSecond second_slope{};
  for (int k = 0; k < Network::kOutputs; ++k) {
    const float log_odds = head.output_biases[k] + dot(second, head.outputs[k]);
    const float slope = loss_slope(log_odds, example.target[k]) * (k == 0 ? 1 : kLossWeight);
    slopes.head.output_biases[k] += slope;
    add_scaled(slopes.head.outputs[k], second, slope);
    add_scaled(second_slope, head.outputs[k], slope);
  }
  for (int unit = 0; unit < Network::kSecond; ++unit) second_slope[unit] *= gates[unit];
  add_to(slopes.head.second_biases, second_slope);
  const Lanes second_slopes(second_slope);
  for (const int i : std::span(active).first(actives)) {
    second_slopes.add_to(slopes.head.second[i], inputs[i]);
  }
  for (int kind = 0; kind < kPartKinds; ++kind) {
    Lanes pool_slope(RealHidden{});
    for (int unit = 0; unit < Network::kSecond; ++unit) {
      pool_slope.add(second_by_unit_[kind][unit], second_slope[unit]);
    }
    pool_slope.store(pools[kind]);
  }

  add_parts(example, hidden.data(), pools);
}

// Back through each part, and then the setting.
void Gradient::add_parts(const Example& example, const RealHidden* hidden,
                         const std::array<RealHidden, kPartKinds>& pool_slopes) {
  std::array<RealHidden, kPartKinds> settings{};
  std::array<float, kPartKinds> counts{};
  for (std::size_t part = 0; part < example.parts.size(); ++part) {
    RealHidden slope;
    for (int i = 0; i < Network::kWidth; ++i) {
      const float passed = pool_slopes[example.kind_of(part)][i];
      slope[i] = std::abs(2 * hidden[part][i] - Network::kCeiling) < Network::kCeiling ? passed : 0;
    }
    const Lanes part_slope(slope);
    RealHidden* const rows = slopes.rows.data();
    for (const Row fact : example.facts_of(part)) {
      part_slope.add_to(rows[fact]);
      ++uses[fact];
    }
    add_to(settings[example.kind_of(part)], slope);
    ++counts[example.kind_of(part)];
  }
  for (std::size_t kind = 0; kind < kPartKinds; ++kind) {
    for (const Row fact : example.setting()) {
      add_to(slopes.rows[kind * kFacts.setting_rows + fact], settings[kind]);
      uses[kind * kFacts.setting_rows + fact] += counts[kind];
    }
    add_to(slopes.head.biases[kind], settings[kind]);
    parts[kind] += counts[kind];
  }
}

}  // namespace kibitz::pandemic
