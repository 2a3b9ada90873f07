#include "games/towers/agents/sites.hpp"

#include <algorithm>
#include <utility>

namespace kibitz::towers {
namespace {

struct Site {
  std::uint16_t number = 0;
  Cell cell{};
  // The path cells in a turret's range: their count, and by post a sum that favours near ones.
  int seen = 0;
  std::array<int, kPosts> cover{};
};

Site survey(const Towers& game, std::span<const Cell> path, Cell cell) {
  constexpr int kFullWeight = 1 << 16;
  Site site{static_cast<std::uint16_t>(game.grid().number(cell)), cell};
  const int last = game.path_length() - 1;
  for (int position = 0; position <= last; ++position) {
    if (distance(cell, path[position]) > game.numbers(Unit::kTurret).range) continue;
    ++site.seen;
    for (int post = 0; post < kPosts; ++post) {
      // In fractions of a step, so that the two ends mirror each other exactly.
      const int away = std::abs(position * kEnemyPost - post * last);
      site.cover[post] += kFullWeight / (kEnemyPost + away);
    }
  }
  return site;
}

// The sites of positive worth, best first.
template <class Worth>
std::vector<std::uint16_t> ranked(const std::vector<Site>& sites, Worth worth) {
  std::vector<std::int64_t> keys;
  for (const Site& site : sites) {
    if (worth(site) > 0) keys.push_back(std::int64_t{worth(site)} * kMaxCells + site.number);
  }
  std::ranges::sort(keys, std::greater());
  std::vector<std::uint16_t> cells(keys.size());
  std::ranges::transform(keys, cells.begin(), [](std::int64_t key) { return key % kMaxCells; });
  return cells;
}

}  // namespace

Sites::Sites(const Towers& game, const State& state) : game_(&game) {
  const std::span<const Cell> path = game.path(state);
  std::vector<Site> sites;
  for (std::uint8_t y = 0; y < game.grid().height; ++y) {
    for (std::uint8_t x = 0; x < game.grid().width; ++x) {
      if (state.free.contains(game.grid().number({x, y})))
        sites.push_back(survey(game, path, {x, y}));
    }
  }
  room_ = sites.size() + state.buildings.size();
  for (int post = 0; post < kPosts; ++post) {
    posts_[post] = ranked(sites, [&](const Site& site) { return site.cover[post]; });
  }
  for (const Seat side : kSides) {
    const Cell home = path[game.position(side, 0)];
    fields_[side] = ranked(sites, [&](const Site& site) {
      return (kMaxCells - site.seen) * 2 * kMaxSize + distance(site.cell, home);
    });
  }
}

Action Sites::first_free(const State& state, Seat side, Unit building, const Ranking& cells) const {
  // Two sides that want one cell would clash for ever, so they take turns to give way.
  bool give_way = state.sides[side].code == Code::kSameBuildPlace && state.turn % 2 == side;
  for (const std::uint16_t cell : cells) {
    if (state.free.contains(cell) && !std::exchange(give_way, false)) {
      return game_->build(building, cell);
    }
  }
  return kWait;
}

Action Sites::turret(const State& state, Seat side, int post) const {
  return first_free(state, side, Unit::kTurret, around(side, post));
}

Action Sites::farm(const State& state, Seat side) const {
  return first_free(state, side, Unit::kFarm, fields_[side]);
}

Action Sites::spoiling_farm(const State& state, Seat side) const {
  const Action move = first_free(state, side, Unit::kFarm, around(side, kEnemyPost));
  return move == kWait ? farm(state, side) : move;
}

}  // namespace kibitz::towers
