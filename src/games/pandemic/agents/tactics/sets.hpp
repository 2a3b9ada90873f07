#pragma once

#include "games/pandemic/pandemic.hpp"

// How near the hands are to a cure.

namespace kibitz::pandemic {

// Negative for a hand with cards to spare.
inline int cards_lacking(const Pandemic& game, const Board& board, Seat seat, Color color) {
  return board.cards_for_cure(seat) - (board.hands[seat] & game.map().cities_of(color)).size();
}

// The first of the seats that lack the fewest cards.
inline Seat nearest_to_cure(const Pandemic& game, const Board& board, Color color) {
  Seat best = 0;
  for (const Seat seat : game.all_seats()) {
    if (cards_lacking(game, board, seat, color) < cards_lacking(game, board, best, color))
      best = seat;
  }
  return best;
}

// How much of a set the best hand holds, from 0 to 1.
inline double best_set_share(const Pandemic& game, const Board& board, Color color) {
  const Seat seat = nearest_to_cure(game, board, color);
  const int lacking = cards_lacking(game, board, seat, color);
  return lacking <= 0 ? 1 : 1 - static_cast<double>(lacking) / board.cards_for_cure(seat);
}

}  // namespace kibitz::pandemic
