#include <array>
#include <cassert>
#include <cstring>

#include "core/bits.hpp"
#include "games/breakthrough/agents/uniform_ply.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/breakthrough/agents/uniform_playouts.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace kibitz::breakthrough::HWY_NAMESPACE {

HWY_FLATTEN void vector_ply(lockstep::Army& __restrict mine, lockstep::Army& __restrict theirs,
                            lockstep::Progress& __restrict progress) {
  lockstep::play_ply(mine, theirs, progress);
}

}  // namespace kibitz::breakthrough::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kibitz::breakthrough {
namespace {

using namespace lockstep;

HWY_EXPORT(vector_ply);

constexpr int kTurnsBetweenRefills = 2;

// A bit for each lane whose game is over.
std::uint32_t idle_lanes(const Lanes& running) {
  std::uint32_t idle = 0;
  for (std::size_t lane = 0; lane < kLanes; lane += sizeof(std::uint64_t)) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, &running[lane], sizeof bytes);
    if constexpr (std::endian::native == std::endian::big) bytes = flipped(bytes);
    // The product gathers one bit of each byte into the highest.
    idle |= static_cast<std::uint32_t>(((~bytes & kFileA) * 0x0102040810204080U) >> 56) << lane;
  }
  return idle;
}

void set_up(Army& army, std::size_t lane, Bitboard pieces) {
  for (int rank = 0; rank < kSide; ++rank) {
    army[rank][lane] = static_cast<Byte>(pieces >> (kSide * rank));
  }
}

}  // namespace

void uniform_games(std::span<const Position> positions, std::span<const std::uint32_t> seeds,
                   std::span<std::uint8_t> lengths) {
  using LaneSet = BitSet<std::size_t, std::uint32_t>;
  alignas(64) Army first{};
  alignas(64) Army second{};
  Progress progress;
  std::array<std::size_t, kLanes> game_in{};
  LaneSet occupied;
  for (std::size_t next = 0;;) {
    for (const std::size_t lane : LaneSet::from_word(idle_lanes(progress.running))) {
      if (occupied.contains(lane)) lengths[game_in[lane]] = progress.lengths[lane];
      occupied.erase(lane);
      if (next == positions.size()) continue;
      occupied.insert(lane);
      set_up(first, lane, positions[next].mine);
      set_up(second, lane, flipped(positions[next].theirs));
      progress.counters[lane] = seeds[next];
      progress.running[lane] = all_if(true);
      progress.lengths[lane] = 0;
      game_in[lane] = next++;
    }
    if (occupied.empty()) return;
    for (int turn = 0; turn < kTurnsBetweenRefills; ++turn) {
      HWY_DYNAMIC_DISPATCH(vector_ply)(first, second, progress);
      HWY_DYNAMIC_DISPATCH(vector_ply)(second, first, progress);
    }
  }
}

void UniformPlayouts::operator()(std::span<const Position> leaves, std::span<float> chances,
                                 Rng& rng) const {
  assert(leaves.size() <= kBatch);
  std::array<std::uint32_t, kBatch> seeds{};
  for (std::size_t i = 0; i < leaves.size(); ++i) seeds[i] = static_cast<std::uint32_t>(rng.next());
  std::array<std::uint8_t, kBatch> lengths{};
  uniform_games(leaves, seeds, lengths);
  for (std::size_t i = 0; i < leaves.size(); ++i) chances[i] = static_cast<float>(lengths[i] % 2);
}

}  // namespace kibitz::breakthrough
#endif
