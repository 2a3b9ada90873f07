#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "core/chance.hpp"
#include "core/fixed_list.hpp"

namespace kibitz::towers {

inline constexpr int kMaxSize = 64;
inline constexpr int kMaxCells = kMaxSize * kMaxSize;

struct Cell {
  std::uint8_t x;
  std::uint8_t y;

  bool operator==(const Cell&) const = default;
};

inline int distance(Cell a, Cell b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

// The size of a map. Cells are numbered row by row.
struct Grid {
  int width = 0;
  int height = 0;

  [[nodiscard]] int cells() const { return width * height; }
  [[nodiscard]] bool contains(std::int64_t x, std::int64_t y) const {
    return x >= 0 && x < width && y >= 0 && y < height;
  }
  [[nodiscard]] int number(Cell cell) const { return cell.y * width + cell.x; }
};

// Cells by their numbers.
struct CellSet {
  static constexpr unsigned kWordBits = 64;

  // How many of the words a grid uses.
  static int words_for(Grid grid) { return (grid.cells() + kWordBits - 1) / kWordBits; }

  [[nodiscard]] bool contains(unsigned cell) const {
    return ((words[cell / kWordBits] >> cell % kWordBits) & 1U) != 0;
  }
  void insert(unsigned cell) { words[cell / kWordBits] |= std::uint64_t{1} << cell % kWordBits; }
  void erase(unsigned cell) { words[cell / kWordBits] &= ~(std::uint64_t{1} << cell % kWordBits); }

  std::array<std::uint64_t, kMaxCells / kWordBits> words{};
};

// A map from a file, whose path may wind through every cell.
struct FixedMap {
  // Throws InputError.
  static FixedMap from_json(std::string_view text);

  Grid grid;
  std::vector<Cell> path;
  CellSet obstacles;
};

// A random map, whose path only ever goes right or down.
struct RandomMap {
  // Records hold the draws, so what each one means must never change.
  void generate(Grid grid, int obstacle_count, Chance& chance);

  FixedList<Cell, 2 * kMaxSize - 1> path;
  CellSet obstacles;
};

}  // namespace kibitz::towers
