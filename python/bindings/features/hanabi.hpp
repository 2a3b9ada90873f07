#pragma once

#include <algorithm>

#include "bindings/features/features.hpp"
#include "games/hanabi/encoding.hpp"

namespace kibitz::python {

inline void write_features(const hanabi::Hanabi& game, const hanabi::View& view, Seat /*seat*/,
                           Features& features) {
  const std::vector<std::uint8_t> bits = hanabi::hle_observation(game, view);
  std::ranges::copy(bits, features.field("hle", static_cast<int>(bits.size())));
}

// Each firework is rewarded when it is played.
inline double payoff_so_far(const hanabi::Hanabi& game, const hanabi::State& state) {
  return game.payoff(state, 0);
}

}  // namespace kibitz::python
