#pragma once

#include "games/hanabi/agents/conventions/convention_weights.hpp"
#include "games/hanabi/agents/conventions/notes.hpp"

namespace kibitz::hanabi {

// What a partner's hand promises, given what the partner believes about it.
struct HandValue {
  int value = 0;
  // What its next discard would cost.
  int at_risk = 0;
  bool plays = false;
  bool misplays = false;
  // Every card is kept and none is known to be useless.
  bool locked = false;
};

// The mover's judgement of cards and of its partners' hands.
class HandEvaluation {
 public:
  // What stays the same about a partner's hand, whichever hint it gets.
  struct Partner {
    Seat seat;
    Slots slots;
    // The identities that other hands already keep.
    Cards claimed;
    std::array<Card, kMaxHand> cards;
    std::array<int, kMaxHand> losses;
  };

  HandEvaluation(const Hanabi& game, const ConventionWeights& weights, const State& state,
                 const Notes& notes)
      : w_(weights),
        state_(state),
        outlook_(notes.outlook),
        sight_(game, state),
        late_loss_(weights.lose_late / (state.table.deck + 3)) {
    const Seat mover = state.table.mover;
    for (int offset = 1; offset < game.seats(); ++offset) {
      const Seat seat = game.seat_after(mover, offset);
      for (const int slot : notes.hands[seat].kept) kept_[seat].insert(state.card(seat, slot));
      kept_anywhere_ |= kept_[seat];
    }
    for (const int slot : notes.hands[mover].kept) maybe_own_ |= notes.hands[mover].belief[slot];
  }

  [[nodiscard]] const Sight& sight() const { return sight_; }
  // The true identities of the partners' kept cards.
  [[nodiscard]] Cards kept_anywhere() const { return kept_anywhere_; }

  // The cost of losing a card, if another copy of each of `spared` is safe.
  [[nodiscard]] int loss(Card card, Cards spared) const {
    const int above = (cards_from(card) & outlook_.needed).size();
    int value = w_.lose_by_rank(rank_of(card)) + late_loss_ * above;
    value += outlook_.playable.contains(card) ? w_.lose_playable : 0;
    value -= maybe_own_.contains(card) ? value * w_.lose_maybe_own / kPercent : 0;
    value = spared.contains(card) ? w_.lose_spare : value;
    value =
        outlook_.critical.contains(card) ? w_.lose_critical + w_.lose_above * (above - 1) : value;
    return outlook_.needed.contains(card) ? value : 0;
  }

  [[nodiscard]] Partner partner(Seat seat) const {
    Partner partner{
        seat, state_.table.hands[seat].slots(), outlook_.pinned_by[state_.table.mover], {}, {}};
    for (int other = 0; other < kMaxPlayers; ++other) {
      partner.claimed |= other == seat ? Cards() : kept_[other];
    }
    for (const int slot : partner.slots) {
      partner.cards[slot] = state_.card(seat, slot);
      partner.losses[slot] = loss(partner.cards[slot], {});
    }
    return partner;
  }

  [[nodiscard]] HandValue hand_value(const Partner& partner, const HandNotes& notes) const {
    Outlook outlook = outlook_;
    outlook.pinned |= notes.known(outlook.needed);
    HandValue result;
    Cards claimed = partner.claimed;
    const Slots ready = outlook.ready(notes);
    for (const int slot : ready) add_ready(partner, slot, notes.belief[slot], claimed, result);
    result.value += result.plays ? w_.ready_first : 0;
    bool knows_useless = false;
    for (const int slot : notes.kept - ready) {
      const Card card = partner.cards[slot];
      const Cards useful = outlook.useful(notes.belief[slot]);
      const bool wanted = (outlook.needed - claimed).contains(card);
      const int unwanted = useful.empty() ? 0 : -w_.bad_touch;
      result.value += wanted ? waiting_value(card, partner.losses[slot], useful) : unwanted;
      knows_useless |= !wanted && useful.empty();
      claimed.insert(card);
    }
    const Slots open = partner.slots - notes.kept;
    if (knows_useless || (open - outlook.maybe_needed(notes)).any()) {
      result.value += w_.known_useless;
    } else {
      add_chop(partner, open, claimed, result);
    }
    return result;
  }

 private:
  void add_ready(const Partner& partner, int slot, Cards belief, Cards& claimed,
                 HandValue& result) const {
    const Card card = partner.cards[slot];
    if (!outlook_.playable.contains(card)) {
      result.value -= w_.misplay + partner.losses[slot];
      result.misplays = true;
    } else if (claimed.contains(card)) {
      // A holder who knows the card will see its twin being played, and come to no harm.
      result.value -= is_single(belief) ? w_.bad_touch : w_.ready_twice;
    } else {
      const bool leads = (successors(Cards::of(card)) & sight_.visible).any();
      const bool twin = (maybe_own_ - outlook_.critical).contains(card);
      result.value += w_.ready + w_.ready_low * (kRanks - rank_of(card)) +
                      (leads ? w_.ready_leads : 0) - (twin ? w_.own_twin : 0);
      result.plays = true;
      claimed.insert(card);
    }
  }

  // The worth of keeping a needed card that is not about to be played.
  [[nodiscard]] int waiting_value(Card card, int loss, Cards useful) const {
    // In sixteenths, by the number of identities that the holder cannot tell apart.
    static constexpr std::array kExactness{0, 16, 10, 7, 5, 4, 3, 2, 1};
    const Cards before = (cards_of_suit(suit_of(card)) & outlook_.needed) - cards_from(card);
    const int value = w_.kept + w_.kept_far * before.size() + w_.kept_loss * loss / kPercent +
                      w_.exact * kExactness[std::min(useful.size(), 8)] / 16 +
                      (within(useful, outlook_.reach) ? w_.queued : 0) +
                      (outlook_.playable.contains(card) ? w_.stalled : 0);
    return useful.contains(card) ? value : -w_.lie;
  }

  void add_chop(const Partner& partner, Slots open, Cards claimed, HandValue& result) const {
    result.locked = open.empty();
    if (result.locked) {
      result.value -= result.plays ? 0 : w_.locked;
      return;
    }
    const int chop = open.first();
    const bool spared =
        ((claimed | sight_.doubled) & outlook_.needed).contains(partner.cards[chop]);
    result.at_risk = spared ? w_.lose_spare : partner.losses[chop];
    open.erase(chop);
    if (open.empty()) {
      result.value -= result.plays ? 0 : w_.crowded;
    } else if (outlook_.critical.contains(partner.cards[open.first()])) {
      result.value -= w_.second_critical;
    }
  }

  const ConventionWeights& w_;
  const State& state_;
  const Outlook& outlook_;
  const Sight sight_;
  // A second copy is likelier to come too late as the deck runs down.
  const int late_loss_;
  std::array<Cards, kMaxPlayers> kept_{};
  Cards kept_anywhere_;
  // What the mover's kept cards may be.
  Cards maybe_own_;
};

}  // namespace kibitz::hanabi
