#pragma once

#include <cstdint>
#include <span>

#include "core/rng.hpp"
#include "games/breakthrough/rules/position.hpp"

// Judges for search/solver_mcts.hpp. The positions given to them must not be finished games.

namespace kibitz::breakthrough {

// Plays uniform games, many at a time, and gives the length of each in plies: odd if the side to
// move won. Each depends on its own position and seed alone.
void uniform_games(std::span<const Position> positions, std::span<const std::uint32_t> seeds,
                   std::span<std::uint8_t> lengths);

// Which of `count` moves a uniform game plays next, counting by rank, direction and file. The
// counter starts as the game's seed.
constexpr std::uint8_t uniform_choice(std::uint32_t& counter, std::uint8_t count) {
  // The first two rounds of MurmurHash3's finaliser. The bias is below 2^-18.
  std::uint32_t bits = counter += 0x9e3779b9U;
  bits = (bits ^ (bits >> 16)) * 0x85ebca6bU;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35U;
  return static_cast<std::uint8_t>(((bits >> 8) * count) >> 24);
}

struct UniformPlayouts {
  static constexpr std::size_t kBatch = 256;

  void operator()(std::span<const Position> leaves, std::span<float> chances, Rng& rng) const;
};

// Playouts that take wins, answer threats, prefer captures that win a piece, and avoid giving one
// away.
struct InformedPlayouts {
  static constexpr std::size_t kBatch = 1;

  // After this many plies, the network judges the first quiet position.
  int cutoff = INT32_MAX;

  void operator()(std::span<const Position> leaves, std::span<float> chances, Rng& rng) const;
};

}  // namespace kibitz::breakthrough
