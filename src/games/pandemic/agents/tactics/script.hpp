#pragma once

#include <span>

#include "games/pandemic/pandemic.hpp"

namespace kibitz::pandemic {

// A priority list: the move of the `scripted` agent, and a policy for playouts.
struct Script {
  // Build a station where the nearest one is at least this far away.
  int station_gap = 3;
  // Walk at most this far to hand over or collect a card.
  int meeting_reach = 2;

  [[nodiscard]] Action choose(const Pandemic& game, const Board& board,
                              std::span<const Action> legal) const;

  Action act(const Pandemic& game, const State& state, Seat /*seat*/, Rng& /*rng*/) const {
    Pandemic::Moves moves;
    game.legal(state.board, moves);
    return choose(game, state.board, moves);
  }
};

}  // namespace kibitz::pandemic
