#pragma once

#include <cstdint>

#include "core/game.hpp"

// Playing a game out. A policy is a copyable value with `Action act(game, state, seat, rng)`. One
// that keeps a memory also has `observe(game, state, seats, joint)`, called after each step.

namespace kibitz {

// Lists every legal move and picks one uniformly.
struct ListingPolicy {
  template <Game G>
  Action act(const G& game, const typename G::State& state, Seat seat, Rng& rng) const {
    typename G::Moves moves;
    game.legal(state, seat, moves);
    return rng.pick(moves);
  }
};

// The same distribution, through the game's `random_move` where it has that short cut.
struct UniformPolicy {
  template <Game G>
  Action act(const G& game, const typename G::State& state, Seat seat, Rng& rng) const {
    if constexpr (requires { game.random_move(state, seat, rng); }) {
      return game.random_move(state, seat, rng);
    } else {
      return ListingPolicy().act(game, state, seat, rng);
    }
  }
};

// Plays until the game ends, or for `most_steps` steps. Returns the number of moves made.
template <Game G, class Policy>
int play_out(const G& game, typename G::State& state, Policy& policy, Chance& chance, Rng& rng,
             int most_steps = INT32_MAX) {
  int moves = 0;
  for (int step = 0; step < most_steps; ++step) {
    const Seats seats = game.to_act(state);
    if (seats.empty()) break;
    Joint joint{};
    if constexpr (Simultaneous<G>) {
      for (const Seat seat : seats) joint[seat] = policy.act(game, state, seat, rng);
      game.apply(state, joint, chance);
      moves += seats.size();
    } else {
      const Action action = policy.act(game, state, seats.first(), rng);
      joint[seats.first()] = action;
      game.apply(state, action, chance);
      ++moves;
    }
    if constexpr (requires { policy.observe(game, state, seats, joint); }) {
      policy.observe(game, state, seats, joint);
    }
  }
  return moves;
}

}  // namespace kibitz
