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
    if (cards_lacking(game, board, seat, color) < cards_lacking(game, board, best, color)) best = seat;
  }
  return best;
}

}  // namespace kibitz::pandemic
