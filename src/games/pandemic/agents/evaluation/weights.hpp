#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "core/options.hpp"

namespace kibitz::pandemic {

// Ties a member of a struct of weights to an agent's parameter. Its default stays in the struct.
template <class Weights>
struct Weight {
  const char* name;
  float Weights::* member;
  const char* help;
};

template <class Weights>
std::vector<OptionSpec> weight_specs(std::span<const Weight<Weights>> table,
                                     const Weights& defaults = {}) {
  constexpr OptionSpec::Range kRange{1e-4, 1e4};
  std::vector<OptionSpec> specs;
  for (const Weight<Weights>& weight : table) {
    // Rounding hides the difference between a float and the number that was written, which
    // therefore has four decimals at most.
    const double usual = std::round(defaults.*weight.member * 1e4) / 1e4;
    specs.push_back(OptionSpec::real(weight.name, usual, kRange, weight.help).tuned());
  }
  return specs;
}

template <class Weights>
Weights read_weights(std::span<const Weight<Weights>> table, const Options& parameters) {
  Weights weights;
  for (const Weight<Weights>& weight : table) {
    weights.*weight.member = static_cast<float>(parameters.real(weight.name));
  }
  return weights;
}

}  // namespace kibitz::pandemic
