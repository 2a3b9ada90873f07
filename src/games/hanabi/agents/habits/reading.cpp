#include "games/hanabi/agents/habits/reading.hpp"

namespace kibitz::hanabi {
namespace {

// Returns the cards that cannot be what they were taken for.
Slots take_facts(const Reading& reading, const Situation& now, const Hand& hand, const Move& hint,
                 Slots touched, HandBeliefs& beliefs) {
  const auto allowed = [&](int slot) {
    return Cards::from_word(hint.touches.word() ^ (((touched.word() >> slot) & 1U) - 1));
  };
  if (reading.forgetful) {
    for (const int slot : touched) beliefs.cards[slot] &= hint.touches;
  } else {
    for (int slot = 0; slot < kMaxHand; ++slot) beliefs.cards[slot] &= allowed(slot);
  }
  const Slots refuted = surely({}, beliefs, hand.slots());
  for (const int slot : refuted) {
    beliefs.cards[slot] = hand.hinted(slot) & now.left.once & allowed(slot);
  }
  beliefs.touched |= touched;
  return refuted;
}

// The touched cards that were not known to be useless, and that the hint does not name in full.
Slots open_to_doubt(const Situation& now, const Move& hint, Slots touched,
                    const HandBeliefs& beliefs) {
  Slots open;
  for (const int slot : possibly(now.needed, beliefs, touched)) {
    const Cards card = beliefs.cards[slot];
    const Cards other = hint.kind == Move::Kind::kRank ? cards_of_suit(suit_of(card.first()))
                                                       : cards_of_rank(rank_of(card.first()));
    if (!within(card, other)) open.insert(slot);
  }
  return open;
}

Slots focus_of(Focus focus, Slots fitting, Slots touched, Slots fresh) {
  switch (focus) {
    case Focus::kOnly: return fitting.size() == 1 ? fitting : Slots();
    case Focus::kEvery: return fitting;
    case Focus::kNewest: return only_slot(newest(fitting));
    case Focus::kOldest: return only_slot(oldest(fitting));
    case Focus::kNewestFresh: return only_slot(newest(fresh.any() ? fresh : touched)) & fitting;
    case Focus::kOldestFresh: return only_slot(oldest(fresh.any() ? fresh : touched)) & fitting;
    default: return {};
  }
}

// The focus cannot be played yet, so the newest other touched card that can lead to it is meant.
Slots take_prompt(const Situation& now, int focus, HandBeliefs& beliefs) {
  const Cards links = predecessors(beliefs.cards[focus] & now.needed) & now.reach;
  const int slot = newest(possibly(links, beliefs, beliefs.touched.without(focus)));
  if (slot == kNoSlot) return {};
  beliefs.cards[slot] &= links;
  beliefs.cards[focus] &= successors(beliefs.cards[slot]);
  return Slots::of(slot).with(focus);
}

void take_h_group_hint(const Reading& reading, const Situation& now, const Move& hint, int focus,
                       bool on_chop, HandBeliefs& beliefs, Message& message) {
  Cards& card = beliefs.cards[focus];
  const Cards saves = on_chop ? card & savable(reading, now, hint) : Cards();
  const Cards plays = card & (is_single(card) ? now.reach : now.reach - now.pinned);
  if (saves.any()) message.save = focus;
  if (plays.any()) message.play = Slots::of(focus);
  if ((plays | saves).any()) {
    card = plays | saves;
  } else if (!message.proves) {
    message.play = take_prompt(now, focus, beliefs);
  }
}

int likeliest_useless(const Situation& now, const HandBeliefs& beliefs, Slots slots) {
  int best = kNoSlot;
  int best_useless = -1;
  int best_total = 1;
  for (const int slot : slots) {
    const int useless = (beliefs.cards[slot] - now.needed).size();
    const int total = beliefs.cards[slot].size();
    if (useless * best_total <= best_useless * total) continue;
    best = slot;
    best_useless = useless;
    best_total = total;
  }
  return best;
}

void take_finesse(const Hanabi& game, const Readings& readings, const Table& table, Seat target,
                  int focus, Card called, TableBeliefs& beliefs) {
  const Seat helper = game.seat_after(table.mover);
  if (called == kHidden || !readings[helper]->finesses) return;
  HandBeliefs& hand = beliefs.hands[helper];
  const int slot = finesse_slot(beliefs.now, hand, table.hands[helper].slots(), called);
  if (slot == kNoSlot) return;
  hand.cards[slot] = predecessors(Cards::of(called));
  hand.touched.insert(slot);
  // The receiver sees the answer before its own turn.
  if (readings[target]->finesses) beliefs.hands[target].cards[focus] = Cards::of(called);
}

}  // namespace

Cards savable(const Reading& reading, const Situation& now, const Move& hint) {
  const bool by_rank = hint.kind == Move::Kind::kRank;
  if (!reading.h_group()) return by_rank ? now.critical : Cards();
  return by_rank ? now.critical | (now.needed & cards_of_rank(1))
                 : now.critical - cards_of_rank(kRanks - 1);
}

int chop_of(const Reading& reading, const Situation& now, const HandBeliefs& beliefs, Slots slots) {
  if (!reading.saves) return kNoSlot;
  if (reading.h_group()) return oldest(slots - beliefs.touched);
  if (reading.heedless && now.needed != now.unplayed) {
    return chop_of(reading, now.overlooking_losses(), beliefs, slots);
  }
  const bool busy = (surely(now.playable, beliefs, slots) | beliefs.forced).any() ||
                    possibly(now.needed, beliefs, slots) != slots;
  return busy ? kNoSlot : oldest(likely_discards(reading.chop, now, beliefs, slots));
}

Message take_hint(const Reading& reading, const Situation& now, const Hand& hand, const Move& hint,
                  Slots touched, HandBeliefs& beliefs) {
  if (reading.heedless && now.needed != now.unplayed) {
    return take_hint(reading, now.overlooking_losses(), hand, hint, touched, beliefs);
  }
  const Slots slots = hand.slots();
  const int chop = chop_of(reading, now, beliefs, slots);
  const bool on_chop = (only_slot(chop) & touched).any();
  const Slots fresh = touched - beliefs.touched;
  const Slots sure = surely(now.playable, beliefs, slots);
  const bool stalls =
      reading.warns() && now.all_tokens && hint.kind == Move::Kind::kRank && touched.contains(0);
  // The heedless do not even listen to a stall.
  if (stalls && reading.heedless) return {};
  const Slots unchecked = reading.heedless ? open_to_doubt(now, hint, touched, beliefs) : Slots();
  const Slots prized = reading.heedless ? surely(now.critical, beliefs, slots) | sure : Slots();
  // Nor do they give up a conclusion: a card that can no longer be anything still gets played.
  beliefs.forced |= prized & take_facts(reading, now, hand, hint, touched, beliefs);
  Message message{.play = {}, .proves = (surely(now.playable, beliefs, slots) - sure).any()};
  if (reading.focus == Focus::kNone || touched.empty() || stalls) return message;

  if (reading.h_group()) {
    if (fresh.empty() && message.proves) return message;
    const int focus = on_chop ? chop : newest(fresh.any() ? fresh : touched);
    take_h_group_hint(reading, now, hint, focus, on_chop, beliefs, message);
    message.puzzles = fresh.any() && message.play.empty() && message.save == kNoSlot &&
                      (beliefs.cards[focus] & now.needed).any();
    return message;
  }
  Slots fitting = possibly(now.playable, beliefs, touched);
  if (reading.warns()) {
    if (const Cards saves = on_chop ? beliefs.cards[chop] & savable(reading, now, hint) : Cards();
        saves.any()) {
      beliefs.cards[chop] = saves;
      message.save = chop;
      return message;
    }
    if (reading.focus == Focus::kNewest && message.proves) return message;
    fitting -= sure;
  }
  message.play = focus_of(reading.focus, fitting | unchecked, touched, fresh);
  for (const int slot : message.play) {
    if ((beliefs.cards[slot] & now.playable).empty()) {
      beliefs.forced.insert(slot);
    } else if (reading.deduces) {
      beliefs.cards[slot] &= now.playable;
    } else {
      beliefs.marked.insert(slot);
    }
  }
  return message;
}

int finesse_slot(const Situation& now, const HandBeliefs& beliefs, Slots slots, Card called) {
  const Cards link = predecessors(Cards::of(called) & (now.needed - now.reach)) & now.playable;
  const Slots fitting = possibly(link, beliefs, slots);
  const int prompted = newest(fitting & beliefs.touched);
  return prompted != kNoSlot ? prompted
                             : oldest(fitting & only_slot(newest(slots - beliefs.touched)));
}

Slots willing_plays(const Reading& reading, const Situation& now, const Copies& unseen,
                    const HandBeliefs& beliefs, Slots slots) {
  const Slots fitting = possibly(now.playable & unseen.once, beliefs, slots);
  Slots willing = (fitting - possibly(unseen.once - now.playable, beliefs, slots)) |
                  (fitting & (reading.lasting ? beliefs.touched : beliefs.marked)) |
                  (slots & beliefs.forced);
  if (reading.h_group()) {
    for (const int slot : (fitting & beliefs.touched) - willing) {
      const Cards useful = now.useful(beliefs.cards[slot] & unseen.once);
      if (useful.any() && within(useful, now.playable)) willing.insert(slot);
    }
  } else if (reading.gamble != Reading::kNever && !now.last_fuse) {
    for (const int slot : fitting - willing) {
      const Cards card = beliefs.cards[slot];
      if (unseen.count(card & now.playable) * kPercent >= reading.gamble * unseen.count(card)) {
        willing.insert(slot);
      }
    }
  }
  return willing;
}

Slots proven_plays(const Situation& now, const Copies& unseen, const Hand& hand, Slots slots) {
  Slots proven;
  for (const int slot : slots) {
    if (within(hand.hinted(slot) & unseen.once, now.playable)) proven.insert(slot);
  }
  return proven;
}

int first_play(const Reading& reading, const Situation& now, const HandBeliefs& beliefs,
               Slots willing) {
  const Slots sure = surely(now.playable, beliefs, willing);
  const Slots best = sure.any() ? sure : willing;
  const bool from_newest = reading.focus == Focus::kNewest || reading.focus == Focus::kNewestFresh;
  return from_newest ? newest(best) : oldest(best);
}

Slots known_useless(const Reading& reading, const Situation& now, const HandBeliefs& beliefs,
                    Slots slots) {
  Slots useless = slots - possibly(now.needed, beliefs, slots);
  if (reading.h_group()) {
    for (const int slot : slots& beliefs.touched) {
      if (now.useful(beliefs.cards[slot]).empty()) useless.insert(slot);
    }
  }
  return useless;
}

Slots likely_discards(Discarding habit, const Situation& now, const HandBeliefs& beliefs,
                      Slots slots) {
  if (habit == Discarding::kAny) return slots;
  if (habit == Discarding::kOldest) return only_slot(oldest(slots));
  if (habit == Discarding::kOldestUntouched && (slots - beliefs.touched).any()) {
    return Slots::of((slots - beliefs.touched).first());
  }
  const Slots spare = slots - surely(now.critical, beliefs, slots);
  if (spare.empty()) return slots;
  return Slots::of(habit == Discarding::kLikeliestUseless ? likeliest_useless(now, beliefs, spare)
                                                          : spare.first());
}

TableBeliefs::TableBeliefs(const Hanabi& game) : now(game, game.opening()) {
  for (HandBeliefs& hand : hands) hand.cards.fill(game.variant().identities);
}

void TableBeliefs::note(const Hanabi& game, const Readings& readings, const State& state,
                        const Deck& known, Action action) {
  const Table& table = state.table;
  const Move& move = game.move(action);
  const Seat next = game.seat_after(table.mover);
  // Where a warning was possible and none came, the chop is no last copy.
  if (readings[next]->warns() && move.offset != 1 && table.tokens > 0 && table.deck > 0) {
    const int chop = chop_of(*readings[next], now, hands[next], table.hands[next].slots());
    if (chop != kNoSlot && !within(hands[next].cards[chop], now.critical)) {
      hands[next].cards[chop] -= now.critical;
    }
  }
  if (move.is_hint()) {
    const Seat target = game.seat_after(table.mover, move.offset);
    const Hand& hand = table.hands[target];
    const Slots touched = game.touched_by(state, move);
    const Message message = take_hint(*readings[target], now, hand, move, touched, hands[target]);
    if (move.offset > 1 && message.play.size() == 1 && message.save == kNoSlot) {
      const int focus = message.play.first();
      take_finesse(game, readings, table, target, focus, known[hand.orders[focus]], *this);
    }
  } else if (move.kind != Move::Kind::kDeckPlay) {
    HandBeliefs& own = hands[table.mover];
    const int last = table.hands[table.mover].size - 1;
    for (int slot = move.value; slot < last; ++slot) own.cards[slot] = own.cards[slot + 1];
    own.cards[last] = game.variant().identities;
    own.touched = closed_up(own.touched, move.value);
    // Whoever discards has no card that it means to play.
    const bool played = move.kind == Move::Kind::kPlay;
    own.marked = played ? closed_up(own.marked, move.value) : Slots();
    own.forced = played ? closed_up(own.forced, move.value) : Slots();
  }
}

void TableBeliefs::settle(const Hanabi& game, const Table& table) {
  now = Situation(game, table);
  for (int seat = 0; seat < game.seats(); ++seat) {
    HandBeliefs& beliefs = hands[seat];
    const Hand& hand = table.hands[seat];
    for (Cards& card : beliefs.cards) card &= table.remaining;
    for (const int slot : surely({}, beliefs, hand.slots())) {
      beliefs.cards[slot] = hand.hinted(slot) & table.remaining;
    }
    if (beliefs.marked.any()) beliefs.marked = possibly(now.playable, beliefs, beliefs.marked);
    for (const int slot : beliefs.touched) {
      const Cards wanted = beliefs.cards[slot] & table.needed;
      now.pinned |= is_single(wanted) ? wanted : Cards();
    }
  }
  for (Cards added = now.playable; added.any(); now.reach |= added) {
    added = successors(added & now.pinned) & table.needed;
  }
}

}  // namespace kibitz::hanabi
