#pragma once

#include <vector>

#include "core/rng.hpp"
#include "games/breakthrough/rules/position.hpp"

namespace kibitz::breakthrough {

// Unfinished positions with 1 to `most` pieces a side, anywhere they can stand.
inline std::vector<Position> scattered_positions(std::size_t count, std::size_t most) {
  Rng rng(most);
  std::vector<Position> positions;
  while (positions.size() < count) {
    Position position{0, 0};
    for (int side = 0; side < 2; ++side, position = position.turned()) {
      // Most pieces stay back, or nearly every position would be won at once.
      const std::size_t ranks = 3 + rng.below(5);
      for (std::size_t left = 1 + rng.below(most); left > 0; --left) {
        position.mine |= square_bit(static_cast<int>(rng.below(kSide * ranks))) & ~position.theirs;
      }
    }
    if (position.mine != 0 && position.theirs != 0) positions.push_back(position);
  }
  return positions;
}

// By the rules alone: whether the side to move can force a win within `plies`.
inline bool wins_within(const Position& position, int plies);

inline bool loses_within(const Position& position, int plies) {
  if (position.lost()) return plies >= 0;
  bool all = plies >= 2;
  position.moves().for_each(
      [&](Move move) { all = all && wins_within(position.after(move), plies - 1); });
  return all;
}

inline bool wins_within(const Position& position, int plies) {
  if (position.lost() || plies < 1) return false;
  bool any = false;
  position.moves().for_each(
      [&](Move move) { any = any || loses_within(position.after(move), plies - 1); });
  return any;
}

}  // namespace kibitz::breakthrough
