#pragma once

#include "games/hanabi/agents/habits/reading.hpp"

// Rules of thumb for playing well beside partners whose habits are known. They move the agent's own
// seat in rollouts, and rank its moves before the search.

namespace kibitz::hanabi {

using TableHabits = std::array<Habits, kMaxPlayers>;

// In hundredths of a point, roughly.
struct ResponseWeights {
  // One's own cards.
  int play, play_leads, play_low, play_five, play_occupies;
  int miss_spare, miss_tight, miss_horizon, trust_chop, off_chop;
  int discard, discard_loss, pace, pace_none, pace_idle, last_draw, forces_hint;
  // What losing a card costs; in percent if the mover may hold its twin, or sees it; and the cost
  // from which a save comes before a play.
  int lose_critical, lose_above, lose_spare, lose_low, lose_two, lose_playable, lose_late;
  int lose_maybe_own, lose_seen, urgent;
  // A hint's price. The last two are thousandths of a misplay, for each card that may be misread.
  int hint, hint_scarce, hint_plenty, meaningless, repeated, unclean, seems_playable;
  // A partner's hand.
  int ready, ready_first, ready_low, ready_twice, own_twin, misplay, finesse, queued, lie;
  int exact_now, exact_soon, exact_later, kept, kept_loss, kept_far, bad_touch, waiting,
      known_useless;
  int locked, crowded, second_critical, risk_now, risk_forced, risk_later;
};

// The weights for a partner who reads hints so.
const ResponseWeights& weights_beside(const Reading& reading, int seats);

// What the mover thinks of one of its own cards.
struct OwnCard {
  // The identities that it probably has.
  Cards likely;
  // The chance that it is playable, in percent.
  int plays = 0;
  // What losing it is expected to cost.
  int loss = 0;
  // What playing it is worth beyond the point. With two players, a save comes first.
  int bonus = 0;
};
using OwnCards = std::array<OwnCard, kMaxHand>;

struct RatedMove {
  Action action;
  int value;
};
using RatedMoves = FixedList<RatedMove, kMaxActions>;

class Response {
 public:
  Response(const Hanabi& game, const TableHabits& habits, const State& state,
           const TableBeliefs& beliefs);

  // The cost of losing a card from the mover's hand.
  [[nodiscard]] int own_loss(Card card) const;
  // Rates the mover's plays, discards and hints that touch a card, always in the same order.
  void rate(const OwnCards& own, RatedMoves& moves) const;
  // The best move, with the mover's cards judged by its beliefs alone.
  [[nodiscard]] Action choose() const;

 private:
  struct Prospect {
    int value = 0;
    // What its holder's next discard would cost.
    int at_risk = 0;
    bool plays = false;
    bool misplays = false;
  };
  // What stays the same about a partner's hand, whichever hint it gets.
  struct Holder {
    Seat seat;
    const ResponseWeights& weights;
    Slots slots;
    // The identities that other hands have been told to keep.
    Cards claimed;
    std::array<Card, kMaxHand> cards;
    std::array<int, kMaxHand> losses;
  };

  [[nodiscard]] Cards maybe_own() const;
  [[nodiscard]] int loss(Card card) const;
  [[nodiscard]] int misplay_cost(const ResponseWeights& weights) const;
  [[nodiscard]] Holder holder(int offset) const;
  [[nodiscard]] Prospect prospect(const Holder& holder, const HandBeliefs& beliefs) const;
  [[nodiscard]] int waiting_value(const Holder& holder, const HandBeliefs& beliefs, int slot,
                                  Cards claimed) const;
  [[nodiscard]] int worth(const Holder& holder, const Prospect& prospect, int tokens) const;
  [[nodiscard]] OwnCards own_cards() const;
  [[nodiscard]] bool calm() const;
  [[nodiscard]] int draw_cost() const;
  void rate_plays(const OwnCards& own, int base, RatedMoves& moves) const;
  void rate_discards(const OwnCards& own, int base, RatedMoves& moves) const;
  void rate_hints(int offset, const Holder& holder, int base, RatedMoves& moves) const;
  [[nodiscard]] int misreading_cost(const Holder& holder, const Move& hint, Slots touched,
                                    const Message& message) const;
  [[nodiscard]] int answer_value(const Holder& holder, const Message& message,
                                 HandBeliefs& beliefs) const;

  const Hanabi& game_;
  const TableHabits& habits_;
  const State& state_;
  const Table& table_;
  const TableBeliefs& beliefs_;
  const Situation& now_;
  const Sight sight_;
  const ResponseWeights& w_;
  // What the mover's touched cards may be.
  const Cards maybe_own_;
  const Holder next_;
  const Prospect next_prospect_;
};

}  // namespace kibitz::hanabi
