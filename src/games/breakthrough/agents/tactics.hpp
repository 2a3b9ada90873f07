#pragma once

#include <algorithm>
#include <bit>

#include "core/rng.hpp"
#include "games/breakthrough/rules/position.hpp"
#include "search/duel.hpp"
#include "search/move_order.hpp"

namespace kibitz::breakthrough {

// Breakthrough as the searches see it.
struct Race {
  using Position = breakthrough::Position;
  using Move = breakthrough::Move;
  using MoveSet = breakthrough::MoveSet;
  static constexpr int kMoveCodes = breakthrough::kMoveCodes;
  static constexpr int kMaxMoves = breakthrough::kMaxMoves;

  static Position after(const Position& position, Move move) { return position.after(move); }
  static MoveSet legal(const Position& position) { return position.moves(); }
  static std::uint64_t key(const Position& position) {
    return mix_bits(mix_bits(position.mine) + position.theirs);
  }

  // A piece one step from the far rank cannot be blocked, and only a piece on that rank can take
  // it. That settles the last plies of every game.
  static Tactics<MoveSet> tactics(const Position& position) {
    const auto [mine, theirs] = position;
    if (position.lost()) return {Standing::kLost, 0};
    const MoveSet moves = position.moves();
    const auto answer = [&](MoveSet defences, int plies) -> Tactics<MoveSet> {
      if (defences.empty()) return {Standing::kLost, plies, moves};
      return {Standing::kForced, 0, defences};
    };
    if ((mine & rank_bits(6)) != 0) return {Standing::kWon, 1, moves & MoveSet::onto(rank_bits(7))};
    const bool last_enemy = std::has_single_bit(theirs);
    if (last_enemy && (diagonals_up(mine) & theirs) != 0) {
      return {Standing::kWon, 1, moves & MoveSet::onto(theirs)};
    }
    if (const Bitboard intruders = theirs & rank_bits(1); intruders != 0) {
      return answer(moves & MoveSet::onto(intruders), 2);
    }
    // Losing a last piece could end the game sooner than the races below.
    if (last_enemy || std::has_single_bit(mine)) return {Standing::kOpen, 0, moves};

    const MoveSet breaks = moves & MoveSet::onto(rank_bits(6) & ~diagonals_down(theirs));
    if (!breaks.empty()) return {Standing::kWon, 3, breaks};
    const Bitboard holes = rank_bits(1) & ~diagonals_up(mine);
    const Bitboard open_holes = holes & ~mine;
    const Bitboard runners = theirs & (diagonals_up(holes) | open_holes << kSide);
    if (runners == 0) return {Standing::kOpen, 0, moves};
    // Take a runner, stand in its way, or gain time with a threat.
    return answer(moves & MoveSet::onto(runners | (runners >> kSide & open_holes) | rank_bits(6)),
                  4);
  }

  // An exchange on one square goes to the side with more pieces bearing on it, two at most.
  static Hints<MoveSet> hints(const Position& position) {
    const auto [mine, theirs] = position;
    const Bitboard attacked = diagonals_up(mine);
    const Bitboard attacked_twice = ((mine & ~kFileA) << 7) & ((mine & ~kFileH) << 9);
    const Bitboard guarded = diagonals_down(theirs);
    const Bitboard guarded_twice = ((theirs & ~kFileA) >> 9) & ((theirs & ~kFileH) >> 7);
    const Bitboard ours = (attacked & ~guarded) | (attacked_twice & ~guarded_twice);
    const Bitboard lost_straight = (guarded & ~attacked) | (guarded_twice & ~attacked_twice);
    // A piece that steps diagonally no longer bears on the square.
    const Bitboard lost_diagonally = (guarded & ~attacked_twice) | guarded_twice;
    MoveSet sacrifices = MoveSet::onto(lost_diagonally & ~theirs);
    sacrifices.origins[1] = lost_straight >> kSide;
    return {MoveSet::onto(ours & theirs), sacrifices};
  }

  static int soonest_win(const Position& position) {
    const int steps = std::countl_zero(position.mine) / kSide;
    return 2 * std::min(steps, std::popcount(position.theirs)) - 1;
  }
  static int soonest_loss(const Position& position) { return soonest_win(position.turned()) + 1; }
};

}  // namespace kibitz::breakthrough
