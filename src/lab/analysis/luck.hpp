#pragma once

#include <cstdint>
#include <optional>

#include "lab/analysis/comparison.hpp"

// Win rates with the luck of the cards taken out, for games that can tell it: see
// core/extensions/luck.hpp.

namespace kibitz::lab {

// Judging luck can cost more than a quick agent's game, so later deals count as neither lucky nor
// unlucky. The mean stays right, and by then the plain rate is sharp.
inline constexpr std::uint32_t kDealsWithLuck = 5000;

// The game's own measures, and after them a study's measure of luck if the game offers one.
GameInfo with_luck_measure(const GameType& game);

// Nothing for a ceiling, for fixed deals, and for games that were stored without their luck.
std::optional<Estimate> luck_corrected(const Results& results, const Sample& sample);

}  // namespace kibitz::lab
