#pragma once

#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "core/options.hpp"
#include "games/hanabi/rules/cards.hpp"

namespace kibitz::hanabi {

// One member of a struct of weights.
template <class Weights>
struct Weight {
  const char* name;
  int Weights::* member;
  // For two to six players.
  std::array<int, kMaxPlayers - 1> values;
  const char* help;
};

// The values differ by the number of players, so an agent's parameters are factors on them.
template <class Weights>
std::vector<OptionSpec> weight_factors() {
  constexpr OptionSpec::Range kRange{0.05, 20};
  std::vector<OptionSpec> specs;
  for (const Weight<Weights>& weight : Weights::table()) {
    specs.push_back(OptionSpec::real(weight.name, 1, kRange, weight.help).tuned());
  }
  return specs;
}

template <class Weights>
Weights fitted_weights(int players, const Options* factors = nullptr) {
  Weights weights;
  for (const Weight<Weights>& weight : Weights::table()) {
    const double factor = factors != nullptr ? factors->real(weight.name) : 1;
    weights.*weight.member = static_cast<int>(std::lround(factor * weight.values[players - 2]));
  }
  return weights;
}

}  // namespace kibitz::hanabi
