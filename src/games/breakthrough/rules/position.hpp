#pragma once

#include <array>
#include <bit>
#include <cstdint>

// The board as the side to move sees it: that side always moves up, so one piece of code serves
// both colours.

namespace kibitz::breakthrough {

// One bit a square: 8 * rank + file, where rank 0 is the home rank of the side to move.
using Bitboard = std::uint64_t;

inline constexpr int kSide = 8;
inline constexpr int kSquares = kSide * kSide;
inline constexpr int kPieces = 2 * kSide;
inline constexpr Bitboard kFileA = 0x0101010101010101U;
inline constexpr Bitboard kFileH = kFileA << 7;

constexpr Bitboard square_bit(int square) { return Bitboard{1} << square; }
constexpr Bitboard rank_bits(int rank) { return Bitboard{0xff} << (kSide * rank); }

// The same squares as the other side sees them. Files keep their letters.
constexpr Bitboard flipped(Bitboard squares) { return __builtin_bswap64(squares); }
constexpr int flipped_square(int square) { return square ^ (kSquares - kSide); }

// The squares diagonally above and diagonally below.
constexpr Bitboard diagonals_up(Bitboard squares) {
  return ((squares & ~kFileA) << 7) | ((squares & ~kFileH) << 9);
}
constexpr Bitboard diagonals_down(Bitboard squares) {
  return ((squares & ~kFileA) >> 9) | ((squares & ~kFileH) >> 7);
}

// Towards file a, straight on, and towards file h.
inline constexpr int kDirections = 3;

// 64 * direction + the square that the piece leaves.
enum class Move : std::uint8_t {};
inline constexpr int kMoveCodes = kDirections * kSquares;
inline constexpr int kMaxMoves = kDirections * kPieces;

constexpr Move make_move(int from, int direction) {
  return static_cast<Move>(direction * kSquares + from);
}
constexpr int origin(Move move) { return static_cast<int>(move) % kSquares; }
constexpr int direction(Move move) { return static_cast<int>(move) / kSquares; }
constexpr int target(Move move) { return origin(move) + kSide - 1 + direction(move); }

// A set of moves: for each direction, the pieces that go that way.
struct MoveSet {
  std::array<Bitboard, kDirections> origins{};

  // Every step that would end on one of `squares`, whether or not it is legal.
  static constexpr MoveSet onto(Bitboard squares) {
    return {{(squares >> 7) & ~kFileA, squares >> 8, (squares >> 9) & ~kFileH}};
  }

  [[nodiscard]] constexpr bool empty() const { return (origins[0] | origins[1] | origins[2]) == 0; }
  [[nodiscard]] constexpr int size() const {
    return std::popcount(origins[0]) + std::popcount(origins[1]) + std::popcount(origins[2]);
  }
  [[nodiscard]] constexpr bool contains(Move move) const {
    return (origins[direction(move)] & square_bit(origin(move))) != 0;
  }

  constexpr MoveSet operator&(const MoveSet& other) const {
    return {{origins[0] & other.origins[0], origins[1] & other.origins[1],
             origins[2] & other.origins[2]}};
  }
  constexpr MoveSet operator-(const MoveSet& other) const {
    return *this & MoveSet{{~other.origins[0], ~other.origins[1], ~other.origins[2]}};
  }

  // Counting from 0 in the order of the moves' numbers.
  constexpr Move operator[](std::size_t place) const {
    const auto lefts = static_cast<std::size_t>(std::popcount(origins[0]));
    const std::size_t others = lefts + std::popcount(origins[1]);
    const int way = static_cast<int>(place >= lefts) + static_cast<int>(place >= others);
    Bitboard rest = origins[way];
    for (place -= std::array<std::size_t, kDirections>{0, lefts, others}[way]; place > 0; --place) {
      rest &= rest - 1;
    }
    return make_move(std::countr_zero(rest), way);
  }

  // In the order of the moves' numbers.
  template <class Visit>
  constexpr void for_each(Visit visit) const {
    for (int way = 0; way < kDirections; ++way) {
      for (Bitboard rest = origins[way]; rest != 0; rest &= rest - 1) {
        visit(make_move(std::countr_zero(rest), way));
      }
    }
  }
};

struct Position {
  Bitboard mine = rank_bits(0) | rank_bits(1);
  Bitboard theirs = rank_bits(6) | rank_bits(7);

  // A game can only end in a loss for the side to move. One that has a piece has a move.
  [[nodiscard]] constexpr bool lost() const { return (theirs & rank_bits(0)) != 0 || mine == 0; }

  // The legal moves, provided that the game is not over.
  [[nodiscard]] constexpr MoveSet moves() const {
    return {{mine & ~kFileA & ~(mine >> 7), mine & ~((mine | theirs) >> 8),
             mine & ~kFileH & ~(mine >> 9)}};
  }

  // The same board with the other side to move.
  [[nodiscard]] constexpr Position turned() const { return {flipped(theirs), flipped(mine)}; }

  [[nodiscard]] constexpr Position after(Move move) const {
    const Bitboard to = square_bit(target(move));
    return Position{mine ^ square_bit(origin(move)) ^ to, theirs & ~to}.turned();
  }

  [[nodiscard]] constexpr bool captures(Move move) const {
    return (theirs & square_bit(target(move))) != 0;
  }

  constexpr bool operator==(const Position&) const = default;
};

}  // namespace kibitz::breakthrough
