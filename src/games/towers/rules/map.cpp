#include "games/towers/rules/map.hpp"

#include "core/bits.hpp"

namespace kibitz::towers {

void RandomMap::generate(Grid grid, int obstacle_count, Chance& chance) {
  std::uint32_t label = 0;
  // 1. Walk to the far corner. Row y of the path is kept at y + 1, between two empty rows.
  std::array<std::uint64_t, kMaxSize + 2> rows{};
  path.clear();
  for (Cell cell{0, 0};;) {
    path.push_back(cell);
    rows[cell.y + 1] |= std::uint64_t{1} << cell.x;
    const bool last_column = cell.x == grid.width - 1;
    const bool last_row = cell.y == grid.height - 1;
    if (last_column && last_row) break;
    ++(last_row || (!last_column && chance.below(label++, 2) == 0) ? cell.x : cell.y);
  }
  // 2. Scatter obstacles over the cells that do not touch the path.
  FixedList<std::uint16_t, kMaxCells> room;
  for (int y = 0; y < grid.height; ++y) {
    const std::uint64_t near = rows[y] | rows[y + 1] | rows[y + 2];
    const auto verge = BitSet<int>::from_word(near | near << 1 | near >> 1);
    for (const int x : BitSet<int>::below(grid.width) - verge) room.push_back(y * grid.width + x);
  }
  obstacles = {};
  for (int placed = 0; placed < obstacle_count && !room.empty(); ++placed) {
    std::uint16_t& cell = room[chance.below(label++, room.size())];
    obstacles.insert(cell);
    cell = room.back();
    room.pop_back();
  }
}

}  // namespace kibitz::towers
