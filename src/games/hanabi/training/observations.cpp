#include "games/hanabi/training/observations.hpp"

#include <algorithm>

#include "core/learning/typed_batch.hpp"
#include "games/hanabi/encoding.hpp"

namespace kibitz::hanabi {

static void write_features(const Hanabi& game, const View& view, Seat /*seat*/,
                           Features& features) {
  const std::vector<std::uint8_t> bits = hle_observation(game, view);
  std::ranges::copy(bits, features.field("hle", static_cast<int>(bits.size())));
}

// Each firework is rewarded when it is played.
static double payoff_so_far(const Hanabi& game, const State& state) {
  return game.payoff(state, 0);
}

Observations observations() { return observations_of<Hanabi>(); }

}  // namespace kibitz::hanabi
