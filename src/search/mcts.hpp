#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "core/player.hpp"
#include "core/portable_math.hpp"
#include "search/playout.hpp"

// Monte Carlo tree search on sampled worlds, for games of turns with hidden cards or chance.
//
// Every simulation draws a new world from the view and all share one tree of moves, so the search
// cannot plan around a card that it has not seen. A move that is legal in only some worlds counts
// the times it was on offer in place of its parent's visits. This is the single-observer
// information-set search of Cowling, Powley and Whitehouse.

namespace kibitz {

struct MctsSettings {
  int simulations = 1000;
  // Higher values revisit weak moves more; assumes values in [0, 1].
  double exploration = 0.7;
  // The share of a move's value that comes from its best reply rather than from the mean of all
  // simulations through it. Only for games in which all seats share one payoff.
  double greed = 0;
  // Set it where no luck comes before the horizon. A leaf's value is then that of a line that can
  // be played, so it counts among the node's replies, and the best line wins, not the most visited.
  bool sure_lines = false;
};

using SeatValues = std::array<double, kMaxSeats>;

// `Guide` holds what is particular to a game:
//   void moves(game, state, moves)                 the moves worth searching, at least one
//   SeatValues value(game, state, chance, rng)     of a leaf; it may play `state` on
template <Game G, class Guide>
  requires Sequential<G>
class Mcts {
 public:
  Mcts(const G& game, MctsSettings settings, Guide guide)
      : game_(&game), settings_(settings), guide_(std::move(guide)), slots_(game.action_count()) {
    nodes_.reserve(static_cast<std::size_t>(settings.simulations) + 1);
  }

  // The moves tried, the best first, with their values.
  std::vector<Advice> search(const typename G::View& view, Rng& rng) {
    nodes_.assign(1, {});
    for (int i = 0; i < settings_.simulations; ++i) simulate(game_->sample(view, rng), rng);
    std::vector<Node> tried;
    for (Index child = nodes_[0].child; child != 0; child = nodes_[child].sibling) {
      tried.push_back(nodes_[child]);
    }
    std::ranges::stable_sort(tried, [&](const Node& a, const Node& b) {
      if (settings_.sure_lines && a.value != b.value) return a.value > b.value;
      return a.visits != b.visits ? a.visits > b.visits : a.value > b.value;
    });
    std::vector<Advice> advice;
    advice.reserve(tried.size());
    for (const Node& node : tried) advice.push_back({{node.action}, node.value});
    return advice;
  }

 private:
  using Index = std::uint32_t;

  // Index 0 is the root, so it also serves as "none".
  struct Node {
    double total = 0;
    double value = 0;
    float as_leaf = 0;
    Index parent = 0;
    Index child = 0;
    Index sibling = 0;
    std::uint32_t visits = 0;
    std::uint32_t offers = 1;
    Action action = 0;
    Seat seat = 0;
  };

  void simulate(typename G::State state, Rng& rng) {
    Chance chance(rng.next());
    // 1. Walk down until a new node has been added or the game is over.
    Index node = 0;
    while (game_->to_act(state).any() && (node == 0 || nodes_[node].visits > 0)) {
      node = descend(node, state, rng);
      game_->apply(state, nodes_[node].action, chance);
    }
    // 2. Judge the leaf, and credit each move to the seat that made it.
    const SeatValues values = guide_.value(*game_, state, chance, rng);
    nodes_[node].as_leaf = static_cast<float>(values[nodes_[node].seat]);
    for (; node != 0; node = nodes_[node].parent) {
      ++nodes_[node].visits;
      nodes_[node].total += values[nodes_[node].seat];
      nodes_[node].value = value_of(nodes_[node]);
    }
  }

  [[nodiscard]] double value_of(const Node& node) const {
    const double mean = node.total / node.visits;
    if (settings_.greed == 0 || node.child == 0) return mean;
    double best = settings_.sure_lines ? node.as_leaf : -HUGE_VAL;
    for (Index child = node.child; child != 0; child = nodes_[child].sibling) {
      best = std::max(best, nodes_[child].value);
    }
    return mean + settings_.greed * (best - mean);
  }

  // A new child for an untried move if there is one, else the child with the best upper bound.
  Index descend(Index parent, const typename G::State& state, Rng& rng) {
    const Seat seat = game_->to_act(state).first();
    typename G::Moves moves;
    guide_.moves(*game_, state, moves);
    for (const Action action : moves) slots_[action] = 0;
    for (Index child = nodes_[parent].child; child != 0; child = nodes_[child].sibling) {
      if (nodes_[child].seat == seat) slots_[nodes_[child].action] = child;
    }
    typename G::Moves untried;
    std::uint32_t most_offers = 1;
    for (const Action action : moves) {
      if (slots_[action] == 0) {
        untried.push_back(action);
      } else {
        most_offers = std::max(most_offers, ++nodes_[slots_[action]].offers);
      }
    }
    if (!untried.empty()) {
      nodes_.push_back({.parent = parent,
                        .sibling = nodes_[parent].child,
                        .action = rng.pick(untried),
                        .seat = seat});
      return nodes_[parent].child = static_cast<Index>(nodes_.size() - 1);
    }
    // Most moves are on offer every time, so one logarithm serves nearly all.
    const double usual_log = portable_log(most_offers);
    Index best = 0;
    double best_bound = -HUGE_VAL;
    for (const Action action : moves) {
      const Node& node = nodes_[slots_[action]];
      const double log = node.offers == most_offers ? usual_log : portable_log(node.offers);
      const double bound = node.value + settings_.exploration * std::sqrt(log / node.visits);
      if (bound > best_bound) {
        best_bound = bound;
        best = slots_[action];
      }
    }
    return best;
  }

  const G* game_;
  MctsSettings settings_;
  Guide guide_;
  std::vector<Node> nodes_;
  // By action: the child that plays it, during one descent.
  std::vector<Index> slots_;
};

}  // namespace kibitz
