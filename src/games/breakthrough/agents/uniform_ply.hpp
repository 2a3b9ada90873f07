#pragma once

#include <array>
#include <cstdint>

#include "games/breakthrough/agents/playouts.hpp"

// A rank of one side is a byte, so a vector of 32 bytes holds that rank of 32 games. The code for
// one game has no branches and no tables, and the compiler turns the loops over games into vectors.

namespace kibitz::breakthrough::lockstep {

inline constexpr std::size_t kLanes = 32;

using Byte = std::uint8_t;
using Lanes = std::array<Byte, kLanes>;
// By rank, from the side's own home rank.
using Army = std::array<Lanes, kSide>;

inline constexpr int kMovingRanks = kSide - 1;

constexpr Byte all_if(bool condition) { return condition ? 0xff : 0; }
constexpr Byte toward_a(Byte files) { return files >> 1; }
constexpr Byte toward_h(Byte files) { return files + files; }

// The number of bits in each half of a byte, in that half.
constexpr Byte count_halves(Byte bits) {
  const Byte pairs = bits - (toward_a(bits) & 0x55);
  return (pairs & 0x33) + (static_cast<Byte>(pairs >> 2) & 0x33);
}
constexpr Byte add_halves(Byte halves) { return (halves & 0x0f) + static_cast<Byte>(halves >> 4); }

// The squares of the next rank that a rank's pieces can step to.
struct Steps {
  Byte left;
  Byte straight;
  Byte right;

  static constexpr Steps of(Byte pieces, Byte friends, Byte enemies) {
    return {static_cast<Byte>(toward_a(pieces) & ~friends),
            static_cast<Byte>(pieces & ~(friends | enemies)),
            static_cast<Byte>(toward_h(pieces) & ~friends)};
  }

  // Adding the three sets bit by bit first leaves two to count.
  [[nodiscard]] constexpr Byte count() const {
    const Byte ones = left ^ straight ^ right;
    const Byte twos = count_halves((left & straight) | ((left ^ straight) & right));
    return add_halves(count_halves(ones) + twos + twos);
  }
};

struct Step {
  Byte from;
  Byte to;
};

constexpr Step nth_step(Steps steps, Byte n) {
  const Byte lefts = add_halves(count_halves(steps.left));
  const Byte others = lefts + add_halves(count_halves(steps.straight));
  const bool left = n < lefts;
  const bool right = n >= others;
  Byte rest = left ? steps.left : (right ? steps.right : steps.straight);
  n -= left ? Byte{0} : (right ? others : lefts);
#pragma GCC unroll 8
  for (Byte skipped = 0; skipped < kSide - 1; ++skipped) {
    rest &= static_cast<Byte>(rest + all_if(skipped < n));
  }
  const Byte to = rest & static_cast<Byte>(-rest);
  return {left ? toward_h(to) : (right ? toward_a(to) : to), to};
}

struct alignas(64) Progress {
  // Each game's stream of random numbers.
  std::array<std::uint32_t, kLanes> counters{};
  // All ones while the game goes on. A finished game moves on harmlessly.
  Lanes running{};
  Lanes lengths{};
};

// One ply of every game.
[[gnu::always_inline]] inline void play_ply(Army& __restrict mine, Army& __restrict theirs,
                                            Progress& __restrict progress) {
  // 1. Count the moves from the ranks below each rank.
  Army below;
  for (std::size_t game = 0; game < kLanes; ++game) {
    Byte count = 0;
#pragma GCC unroll 8
    for (int rank = 0; rank < kMovingRanks; ++rank) {
      below[rank][game] = count;
      count += Steps::of(mine[rank][game], mine[rank + 1][game], theirs[6 - rank][game]).count();
    }
    below[kMovingRanks][game] = count;
  }
  // 2. Draw one.
  Lanes choices;
  for (std::size_t game = 0; game < kLanes; ++game) {
    choices[game] = uniform_choice(progress.counters[game], below[kMovingRanks][game]);
  }
  // 3. Find its rank and play it.
  for (std::size_t game = 0; game < kLanes; ++game) {
    const Byte choice = choices[game];
    std::array<Byte, kMovingRanks> chosen{};
    Byte pieces = 0;
    Byte friends = 0;
    Byte enemies = 0;
    Byte passed = 0;
#pragma GCC unroll 8
    for (int rank = 0; rank < kMovingRanks; ++rank) {
      chosen[rank] = all_if(choice >= below[rank][game]) & all_if(choice < below[rank + 1][game]);
      pieces |= chosen[rank] & mine[rank][game];
      friends |= chosen[rank] & mine[rank + 1][game];
      enemies |= chosen[rank] & theirs[6 - rank][game];
      passed |= chosen[rank] & below[rank][game];
    }
    const Step step = nth_step(Steps::of(pieces, friends, enemies), choice - passed);
    Byte survivors = 0;
#pragma GCC unroll 8
    for (int rank = 0; rank < kMovingRanks; ++rank) {
      mine[rank][game] ^= chosen[rank] & step.from;
      mine[rank + 1][game] |= chosen[rank] & step.to;
      theirs[6 - rank][game] &= ~(chosen[rank] & step.to);
      survivors |= theirs[6 - rank][game];
    }
    progress.lengths[game] -= progress.running[game];
    progress.running[game] &= ~chosen[kMovingRanks - 1] & all_if(survivors != 0);
  }
}

}  // namespace kibitz::breakthrough::lockstep
