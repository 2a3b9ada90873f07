#pragma once

#include <vector>

#include "games/hanabi/agents/search/belief.hpp"
#include "games/hanabi/insights.hpp"

namespace kibitz::hanabi {

// The legal moves that the policy can live with, its own choice first.
template <class Policy>
FixedList<Action, kMaxActions> candidate_moves(const Hanabi& game, const Policy& policy,
                                               const State& state,
                                               const typename Policy::Memory& memory) {
  FixedList<Action, kMaxActions> candidates;
  candidates.push_back(choose(policy, state, memory).action);
  Hanabi::Moves moves;
  game.legal(state, state.table.mover, moves);
  for (const Action action : moves) {
    if (action != candidates[0] && policy.permits(state, memory, action))
      candidates.push_back(action);
  }
  return candidates;
}

// The end of a game without sampling: every hand that the mover may hold, with every order of the
// deck. The partners follow the policy. On its next turns the mover again picks its best move, one
// for all the worlds that it could not tell apart by then.
template <class Policy>
class Endgame {
 public:
  using Memory = typename Policy::Memory;

  Endgame(const Hanabi& game, const Policy& policy) : game_(game), policy_(policy) {}

  // False if there are more than `most` worlds.
  bool list_worlds(const HandGuesses& guesses, const State& state, const Memory& memory,
                   std::size_t most) {
    worlds_.clear();
    total_ = 0;
    if (guesses.guesses().size() > most) return false;
    for (const HandGuesses::Guess& guess : guesses.guesses()) {
      World world{state, memory, guess.weight, 0};
      guesses.install(guess, world.state);
      Card* const deck = world.state.cards.data() + game_.next_order(state.table);
      const std::size_t first = worlds_.size();
      do {
        if (worlds_.size() == most) return false;
        worlds_.push_back(world);
      } while (std::next_permutation(deck, deck + state.table.deck));
      const auto orders = static_cast<double>(worlds_.size() - first);
      for (World& each : std::span(worlds_).subspan(first)) each.weight /= orders;
      total_ += guess.weight;
    }
    return true;
  }

  [[nodiscard]] std::size_t worlds() const { return worlds_.size(); }
  // The expected score, if the mover chooses freely on `free_turns` more turns.
  [[nodiscard]] double value(Action action, int free_turns) const {
    return after(worlds_, action, free_turns) / total_;
  }

 private:
  struct World {
    State state;
    Memory memory;
    double weight;
    // A digest of what the mover has seen since its move.
    std::uint64_t seen;
  };

  void step(World& world, Action action, Seat viewer) const {
    const Table& table = world.state.table;
    const int order = game_.next_order(table);
    policy_.advance(world.state, world.memory, action);
    const bool shown = table.last.seat != viewer && game_.next_order(table) > order;
    for (const int fact : {int{action}, int{table.last.card}, int{table.last.touched},
                           shown ? int{world.state.cards[order]} : int{kHidden}}) {
      world.seen = derive_seed(world.seen, static_cast<std::uint64_t>(fact));
    }
  }

  // Weighted sums, here and below.
  [[nodiscard]] double after(std::span<const World> worlds, Action action, int free_turns) const {
    const Seat viewer = worlds.front().state.table.mover;
    double sum = 0;
    std::vector<World> open;
    for (World world : worlds) {
      const Table& table = world.state.table;
      step(world, action, viewer);
      if (free_turns == 0) play_to_end(policy_, world.state, world.memory);
      while (!table.over() && table.mover != viewer) {
        step(world, choose(policy_, world.state, world.memory).action, viewer);
      }
      if (table.over()) {
        sum += world.weight * game_.score(table);
      } else {
        open.push_back(world);
      }
    }
    std::ranges::stable_sort(open, {}, &World::seen);
    for (auto begin = open.begin(); begin != open.end();) {
      const auto end = std::ranges::upper_bound(begin, open.end(), begin->seen, {}, &World::seen);
      sum += best(std::span(begin, end), free_turns - 1);
      begin = end;
    }
    return sum;
  }

  [[nodiscard]] double best(std::span<const World> worlds, int free_turns) const {
    const World& any = worlds.front();
    double bound = 0;
    for (const World& world : worlds)
      bound += world.weight * best_possible_score(game_, any.state.table);
    double most = 0;
    for (const Action action : candidate_moves(game_, policy_, any.state, any.memory)) {
      most = std::max(most, after(worlds, action, free_turns));
      if (most >= bound) break;
    }
    return most;
  }

  const Hanabi& game_;
  const Policy& policy_;
  std::vector<World> worlds_;
  double total_ = 0;
};

}  // namespace kibitz::hanabi
