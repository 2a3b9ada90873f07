#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

#include "core/fixed_list.hpp"
#include "search/duel.hpp"

namespace kibitz {

// A game's guess at the moves of a position. Either set may hold illegal moves too.
template <class MoveSet>
struct Hints {
  // Likely to win material. They are tried first, and followed past the depth limit.
  MoveSet gains{};
  // Likely to lose material. They are tried last.
  MoveSet sacrifices{};
};

// How often each move has ended a search early (Schaeffer's history heuristic): in general, and in
// answer to each move of the other side.
template <Duel D>
class MoveHistory {
 public:
  using Move = typename D::Move;
  static constexpr int kLimit = 1 << 13;

  struct Context {
    int side;
    Move previous;
  };

  [[nodiscard]] int score(Context context, Move move) const {
    return scores_[general(context, move)] + scores_[reply(context, move)];
  }

  // Scores approach the limit ever more slowly, so recent results count most.
  void reward(Context context, Move move, int bonus) {
    for (const std::size_t place : {general(context, move), reply(context, move)}) {
      std::int16_t& score = scores_[place];
      score = static_cast<std::int16_t>(score + bonus - score * std::abs(bonus) / kLimit);
    }
  }

 private:
  static constexpr std::size_t kRows = D::kMoveCodes + 1;

  static std::size_t place(int side, std::size_t row, Move move) {
    return (side * kRows + row) * D::kMoveCodes + static_cast<std::size_t>(move);
  }
  static std::size_t general(Context context, Move move) {
    return place(context.side, kRows - 1, move);
  }
  static std::size_t reply(Context context, Move move) {
    return place(context.side, static_cast<std::size_t>(context.previous), move);
  }

  std::vector<std::int16_t> scores_ = std::vector<std::int16_t>(2 * kRows * D::kMoveCodes);
};

// Hands out moves, the likeliest first. The favourite often ends the search, so the others are not
// listed until they are needed.
template <Duel D>
class MoveOrder {
 public:
  using Move = typename D::Move;
  using MoveSet = typename D::MoveSet;

  MoveOrder(const MoveSet& moves, const Hints<MoveSet>& hints, std::optional<Move> favourite)
      : moves_(moves), hints_(hints) {
    if (favourite && moves.contains(*favourite)) favourite_ = favourite;
  }

  std::optional<Move> next(const MoveHistory<D>& history,
                           typename MoveHistory<D>::Context context) {
    const int earlier = given_++;
    if (favourite_ && earlier == 0) return favourite_;
    if (earlier == (favourite_ ? 1 : 0)) list(history, context);
    if (ranked_.empty()) return {};
    int* best = ranked_.begin();
    int top = *best;
    for (int& rank : ranked_) {
      best = rank > top ? &rank : best;
      top = std::max(top, rank);
    }
    *best = ranked_.back();
    ranked_.pop_back();
    return static_cast<Move>(top & (kCodes - 1));
  }

 private:
  // A rank is a score with the move in its low byte.
  static constexpr int kCodes = 256;
  static constexpr int kGainBonus = 4 * MoveHistory<D>::kLimit;
  static constexpr int kSacrificePenalty = MoveHistory<D>::kLimit;

  void list(const MoveHistory<D>& history, typename MoveHistory<D>::Context context) {
    moves_.for_each([&](Move move) {
      if (move == favourite_) return;
      const int score = history.score(context, move) + kGainBonus * hints_.gains.contains(move) -
                        kSacrificePenalty * hints_.sacrifices.contains(move);
      ranked_.push_back(score * kCodes + static_cast<int>(move));
    });
  }

  const MoveSet& moves_;
  const Hints<MoveSet>& hints_;
  std::optional<Move> favourite_;
  int given_ = 0;
  FixedList<int, D::kMaxMoves> ranked_;
};

}  // namespace kibitz
