#pragma once

#include <vector>

#include "core/game.hpp"

// Rolling-horizon evolution with one parent and one child, for cooperative games of turns.
//
// A plan gives some moves for each of the next turns, and a default policy fills in wherever it is
// silent or its move is not legal. A mutation changes one move and leaves the rest of that turn to
// the default. The child replaces its parent if it scores better on the same sampled futures.

namespace kibitz {

struct RheaSettings {
  int turns = 5;
  int generations = 20;
  int futures = 3;
};

// `Guide` holds what is particular to a game:
//   int turn(state)                       rises by one with each turn
//   Action usual(moves)                   the default policy
//   Action variation(moves, rng)          a move to try in its place
//   double value(game, state)             at the horizon, or the end of the game
template <Game G, class Guide>
  requires Sequential<G>
class Rhea {
 public:
  Rhea(const G& game, RheaSettings settings, Guide guide)
      : game_(&game), settings_(settings), guide_(std::move(guide)) {}

  Action search(const typename G::View& view, Rng& rng) {
    futures_.clear();
    for (int i = 0; i < settings_.futures; ++i)
      futures_.push_back({game_->sample(view, rng), rng.next()});
    parent_.assign(static_cast<std::size_t>(settings_.turns), {});
    double best = fitness(parent_);
    for (int generation = 0; generation < settings_.generations; ++generation) {
      child_ = parent_;
      mutate(child_, rng);
      if (const double score = fitness(child_); score > best) {
        best = score;
        std::swap(parent_, child_);
      }
    }
    return move_of(parent_[0], 0, moves_in(futures_[0].state));
  }

 private:
  static constexpr std::size_t kMostMovesInTurn = 4;
  using Turn = FixedList<Action, kMostMovesInTurn>;
  using Genome = std::vector<Turn>;

  struct Future {
    typename G::State state;
    std::uint64_t seed;
  };

  [[nodiscard]] typename G::Moves moves_in(const typename G::State& state) const {
    typename G::Moves moves;
    game_->legal(state, game_->to_act(state).first(), moves);
    return moves;
  }

  [[nodiscard]] Action move_of(const Turn& turn, std::size_t index,
                               const typename G::Moves& moves) const {
    return index < turn.size() && moves.contains(turn[index]) ? turn[index] : guide_.usual(moves);
  }

  // Plays the plan until move `last_index` of turn `last_turn` is due, or that turn is over.
  [[nodiscard]] typename G::State follow(const Genome& plan, const Future& future,
                                         std::size_t last_turn, std::size_t last_index) const {
    typename G::State state = future.state;
    Chance chance(future.seed);
    for (std::size_t turn = 0; turn <= last_turn; ++turn) {
      const int now = guide_.turn(state);
      for (std::size_t index = 0; game_->to_act(state).any() && guide_.turn(state) == now;
           ++index) {
        if (turn == last_turn && index == last_index) break;
        game_->apply(state, move_of(plan[turn], index, moves_in(state)), chance);
      }
    }
    return state;
  }

  [[nodiscard]] double fitness(const Genome& plan) const {
    double total = 0;
    for (const Future& future : futures_)
      total += guide_.value(*game_, follow(plan, future, plan.size() - 1, SIZE_MAX));
    return total;
  }

  void mutate(Genome& plan, Rng& rng) const {
    // The first turn is the only one that will really be played, so it gets half the tries.
    const std::size_t turn = rng.below(2) == 0 ? 0 : rng.below(plan.size());
    const std::size_t index = rng.below(std::min(plan[turn].size() + 1, kMostMovesInTurn));
    const typename G::State state = follow(plan, futures_[rng.below(futures_.size())], turn, index);
    plan[turn].resize(index);
    if (game_->to_act(state).any()) plan[turn].push_back(guide_.variation(moves_in(state), rng));
  }

  const G* game_;
  RheaSettings settings_;
  Guide guide_;
  std::vector<Future> futures_;
  Genome parent_;
  Genome child_;
};

}  // namespace kibitz
