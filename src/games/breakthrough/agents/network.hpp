#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/fixed_list.hpp"
#include "games/breakthrough/rules/position.hpp"

namespace kibitz::breakthrough {

// The evaluation: one hidden layer that looks at the board once from each side, with the same
// weights. A move changes at most three inputs, so the hidden sums are updated, not recomputed.
struct Network {
  // A side's own pieces by square, then its enemy's.
  static constexpr int kInputs = 2 * kSquares;
  static constexpr int kHidden = 128;
  // A hidden unit is its sum, clamped to [0, 1] and squared. These whole numbers stand for 1.
  static constexpr int kHiddenOne = 255;
  static constexpr int kOutputOne = 64;
  // Weights within these limits cannot overflow a sum.
  static constexpr int kInputLimit = INT16_MAX / (2 * kPieces + 1);
  static constexpr int kOutputLimit = INT16_MAX / kHiddenOne;

  using Row = std::array<std::int16_t, kHidden>;

  // The hidden sums of the side to move, then of the other side.
  struct alignas(64) Memory {
    std::array<Row, 2> sums;
  };

  void start(const Position& position, Memory& memory) const;
  void advance(const Position& position, const Memory& before, Move move, Memory& after) const;
  // For the side to move, in the points of search/alpha_beta.hpp.
  [[nodiscard]] int score(const Memory& memory) const;
  [[nodiscard]] int score(const Position& position) const;

  // The members below, as nn/packed_file.hpp stores them.
  [[nodiscard]] std::string bytes() const;
  // Throws InputError.
  static Network from_bytes(std::string_view bytes);

  alignas(64) std::array<Row, kInputs> inputs{};
  Row biases{};
  std::array<Row, 2> outputs{};
  // In points: the worth of having the move.
  std::int16_t tempo = 0;
};

// The one in network.bin.
const Network& trained_network();

// The inputs that are set when the side to move looks at `position`.
inline FixedList<std::uint16_t, kSquares> inputs_of(const Position& position) {
  FixedList<std::uint16_t, kSquares> inputs;
  for (Bitboard rest = position.mine; rest != 0; rest &= rest - 1) {
    inputs.push_back(static_cast<std::uint16_t>(std::countr_zero(rest)));
  }
  for (Bitboard rest = position.theirs; rest != 0; rest &= rest - 1) {
    inputs.push_back(static_cast<std::uint16_t>(kSquares + std::countr_zero(rest)));
  }
  return inputs;
}

}  // namespace kibitz::breakthrough
