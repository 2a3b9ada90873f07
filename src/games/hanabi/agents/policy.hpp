#pragma once

#include <algorithm>

#include "games/hanabi/rules/hidden.hpp"

// A policy is a deterministic way to play that all seats share. It has these members:
//
//   Memory                                  what the seats remember; a small plain value
//   begin(table)                            the memory after the deal
//   advance(state, memory, action, viewer)  makes a move and takes it in
//   weigh(state, memory, choices)           lists at least one legal move, with values
//   belief(memory, seat, slot)              the identities that a card is taken to have
//   permits(state, memory, action)          whether the seats' memories still agree after a move
//   reason(state, memory, choice)           one line for people
//
// Working on a State makes rollouts fast. `weigh` never reads the mover's cards or the deck, and
// `advance` never reads those of a `viewer`; an agent can only hand them a made-up world anyway.

namespace kibitz::hanabi {

template <class Motive>
struct Choice {
  Action action;
  Motive motive;
  int value;
};

template <class Motive>
using Choices = FixedList<Choice<Motive>, kMaxActions>;

template <class Policy>
Choice<typename Policy::Motive> choose(const Policy& policy, const State& state,
                                       const typename Policy::Memory& memory) {
  Choices<typename Policy::Motive> choices;
  policy.weigh(state, memory, choices);
  return *std::ranges::max_element(choices, {}, &Choice<typename Policy::Motive>::value);
}

// All seats follow the policy to the end of the game.
template <class Policy>
void play_to_end(const Policy& policy, State& state, typename Policy::Memory& memory) {
  while (!state.table.over()) policy.advance(state, memory, choose(policy, state, memory).action);
}

// One seat's memory of a game. A view holds every move so far, so the seat may join at any turn.
template <class Policy>
class Follower {
 public:
  using Memory = typename Policy::Memory;

  Follower(const Hanabi& game, const Policy& policy)
      : game_(game), policy_(policy), table_(game.opening()), memory_(policy.begin(table_)) {}

  // Takes in the moves since the last call, and gives some world that fits the view. `visit` sees
  // the memory before each of those moves.
  template <class Visit>
  State catch_up(const View& view, Visit visit) {
    return follow(view, HiddenCards(game_, view).deck(game_, view), visit);
  }
  State catch_up(const View& view) {
    return catch_up(view, [](const Memory& /*memory*/) {});
  }

  // Quicker, for a caller that only asks the policy for the mover's move. Each of the mover's cards
  // fits its hints, but there may be more copies than exist, and the deck is left out.
  State catch_up_roughly(const View& view) {
    Deck cards = view.cards;
    const Hand& hand = view.table.hands[view.table.mover];
    for (const int slot : hand.slots()) cards[hand.orders[slot]] = hand.hinted(slot).first();
    return follow(view, cards, [](const Memory& /*memory*/) {});
  }

  [[nodiscard]] const Memory& memory() const { return memory_; }

 private:
  template <class Visit>
  State follow(const View& view, const Deck& cards, Visit visit) {
    State state = game_.position(table_, cards);
    while (state.table.turn < view.table.turn) {
      visit(memory_);
      policy_.advance(state, memory_, view.table.log[state.table.turn], view.seats);
    }
    table_ = state.table;
    return state;
  }

  const Hanabi& game_;
  const Policy& policy_;
  Table table_;
  Memory memory_;
};

}  // namespace kibitz::hanabi
