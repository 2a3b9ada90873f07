#pragma once

#include <vector>

#include "games/towers/towers.hpp"

namespace kibitz::towers {

// Turrets guard one of a few evenly spaced posts on the path, counted from their side's home.
inline constexpr int kPosts = 5;
inline constexpr int kHomePost = 0;
inline constexpr int kEnemyPost = kPosts - 1;

// The cells of one map, ranked for building.
class Sites {
 public:
  Sites(const Towers& game, const State& state);

  [[nodiscard]] bool full(const State& state) const { return state.buildings.size() == room_; }

  // Each gives the move that builds on the best free cell, or kWait if there is none.
  [[nodiscard]] Action turret(const State& state, Seat side, int post) const;
  // Where a turret would see least.
  [[nodiscard]] Action farm(const State& state, Seat side) const;
  // Where the enemy would like a turret to guard its home.
  [[nodiscard]] Action spoiling_farm(const State& state, Seat side) const;

 private:
  using Ranking = std::vector<std::uint16_t>;

  [[nodiscard]] const Ranking& around(Seat side, int post) const {
    return posts_[side == kLeft ? post : kEnemyPost - post];
  }
  [[nodiscard]] Action first_free(const State& state, Seat side, Unit building,
                                  const Ranking& cells) const;

  const Towers* game_;
  // From the left end.
  std::array<Ranking, kPosts> posts_;
  std::array<Ranking, 2> fields_;
  // How many buildings the map holds.
  std::size_t room_;
};

}  // namespace kibitz::towers
