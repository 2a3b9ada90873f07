#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "search/mcts.hpp"

// Monte Carlo tree search for games in which seats choose at once.
//
// At each node every seat runs a bandit of its own and ignores what the others pick; their joint
// move leads to the child. This is the decoupled UCT of Tak, Lanctot and Winands. A node lists its
// moves once, so the game must have no secrets, and no chance after its start.

namespace kibitz {

// `Guide` holds what is particular to a game:
//   moves(game, state, seat)                       a list of those worth searching, at least one
//   SeatValues value(game, state, chance, rng)     of a leaf; it may play `state` on
// A game with a large state can offer `rewind(state, earlier)` to spare copying it.
template <Game G, class Guide>
  requires Simultaneous<G>
class DecoupledUct {
 public:
  DecoupledUct(const G& game, MctsSettings settings, Guide guide)
      : game_(&game), settings_(settings), guide_(std::move(guide)) {}

  // The seat's moves, most visited first, with their mean values. A forced move has no value.
  std::vector<Advice> search(const typename G::View& view, Seat seat, Rng& rng) {
    const typename G::State root = game_->sample(view, rng);
    nodes_.assign(1, {});
    arms_.clear();
    expand(nodes_[0], root, rng);
    if (const auto own = arms_of(nodes_[0], seat); own.size() == 1) return {{{own[0].action}}};

    typename G::State state = root;
    for (int i = 0; i < settings_.simulations; ++i) {
      simulate(state, rng);
      if constexpr (requires { game_->rewind(state, root); }) {
        game_->rewind(state, root);
      } else {
        state = root;
      }
    }
    const std::span<Arm> own = arms_of(nodes_[0], seat);
    std::ranges::stable_sort(own, [](const Arm& a, const Arm& b) {
      return a.visits != b.visits ? a.visits > b.visits : a.total > b.total;
    });
    std::vector<Advice> advice;
    for (const Arm& arm : own) {
      if (arm.visits > 0) advice.push_back({{arm.action}, arm.total / arm.visits});
    }
    return advice;
  }

 private:
  using Index = std::uint32_t;

  // One seat's move at one node.
  struct Arm {
    double total = 0;
    std::uint32_t visits = 0;
    Action action = 0;
    Seat seat = 0;
  };

  // Index 0 is the root, so it also serves as "none".
  struct Node {
    Joint joint{};
    Index child = 0;
    Index sibling = 0;
    std::uint32_t visits = 0;
    // The arms of seat s run from entry s to entry s + 1. They are listed on the second visit.
    std::array<Index, kMaxSeats + 1> arms{};
  };

  std::span<Arm> arms_of(const Node& node, Seat seat) {
    return {arms_.data() + node.arms[seat], arms_.data() + node.arms[seat + 1]};
  }

  void expand(Node& node, const typename G::State& state, Rng& rng) {
    node.arms.fill(static_cast<Index>(arms_.size()));
    for (const Seat seat : game_->to_act(state)) {
      for (const Action action : guide_.moves(*game_, state, seat)) {
        arms_.push_back({.action = action, .seat = seat});
      }
      std::fill(node.arms.begin() + seat + 1, node.arms.end(), static_cast<Index>(arms_.size()));
      // In one order, the seats would try their moves in step and learn only those pairs.
      rng.shuffle(arms_of(node, seat));
    }
  }

  // An untried arm if there is one, else the arm with the best upper bound.
  Arm& pull(std::span<Arm> arms, double log_visits) const {
    Arm* best = arms.data();
    double best_bound = -HUGE_VAL;
    for (Arm& arm : arms) {
      if (arm.visits == 0) return arm;
      const double bound =
          arm.total / arm.visits + settings_.exploration * std::sqrt(log_visits / arm.visits);
      if (bound > best_bound) {
        best_bound = bound;
        best = &arm;
      }
    }
    return *best;
  }

  // 0 if the joint move is new here; its child is then added.
  Index follow(Index parent, const Joint& joint) {
    for (Index child = nodes_[parent].child; child != 0; child = nodes_[child].sibling) {
      if (nodes_[child].joint == joint) return child;
    }
    nodes_.push_back({.joint = joint, .sibling = nodes_[parent].child});
    nodes_[parent].child = static_cast<Index>(nodes_.size() - 1);
    return 0;
  }

  void simulate(typename G::State& state, Rng& rng) {
    Chance chance(rng.next());
    pulled_.clear();
    // 1. Walk down until a new node has been added or the game is over.
    Index index = 0;
    do {
      Node& node = nodes_[index];
      if (node.arms.back() == 0) expand(node, state, rng);
      const double log_visits = portable_log(++node.visits);
      Joint joint{};
      for (const Seat seat : game_->to_act(state)) {
        // Seats that see the same results would otherwise stay in step for ever.
        const std::span<Arm> arms = arms_of(node, seat);
        const bool stray = rng.below(kStrayOneIn) == 0;
        const Arm& arm = stray ? arms[rng.below(arms.size())] : pull(arms, log_visits);
        joint[seat] = arm.action;
        pulled_.push_back(static_cast<Index>(&arm - arms_.data()));
      }
      game_->apply(state, joint, chance);
      index = follow(index, joint);
    } while (index != 0 && game_->to_act(state).any());
    // 2. Judge the leaf, and credit each move to the seat that made it.
    const SeatValues values = guide_.value(*game_, state, chance, rng);
    for (const Index arm : pulled_) {
      ++arms_[arm].visits;
      arms_[arm].total += values[arms_[arm].seat];
    }
  }

  static constexpr std::size_t kStrayOneIn = 20;

  const G* game_;
  MctsSettings settings_;
  Guide guide_;
  std::vector<Node> nodes_;
  std::vector<Arm> arms_;
  // The arms of the current simulation.
  std::vector<Index> pulled_;
};

}  // namespace kibitz
