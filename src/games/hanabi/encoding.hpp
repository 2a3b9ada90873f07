#pragma once

#include <cstdint>
#include <vector>

#include "games/hanabi/hanabi.hpp"

// Observations as vectors, for models that were trained elsewhere. Each function takes the view of
// exactly one seat, and throws std::invalid_argument for any other. Other suits, hand sizes and
// numbers of tokens and fuses stretch the same layout.

namespace kibitz::hanabi {

// The canonical observation of the Hanabi Learning Environment, with card knowledge: 658 bits for
// two players.
std::vector<std::uint8_t> hle_observation(const Hanabi& game, const View& view);

// The input of the Simplified Action Decoder (Hu and Foerster): the observer's hand as zeros, then
// the above with card knowledge weighted by the copies left; 783 values for two players. With
// `greedy_move`, the last move follows once more, as under greedy play: 838 values.
std::vector<float> sad_observation(const Hanabi& game, const View& view, bool greedy_move);

}  // namespace kibitz::hanabi
