#include "games/hanabi/agents/conventions/notes.hpp"

namespace kibitz::hanabi {
namespace {

using MeaningKind = Meaning::Kind;

// Applies a hint's plain content, and says whether that starts or stops a play.
Meaning apply_facts(const Outlook& outlook, const Hand& hand, const Move& hint, Slots touched,
                    HandNotes& notes) {
  const Slots was_ready = outlook.ready(notes);
#pragma GCC unroll 1
  for (int slot = 0; slot < HandNotes::kSlots; ++slot) {
    const std::uint32_t missed = ((touched.word() >> slot) & 1U) - 1;
    notes.belief[slot] &= Cards::from_word(hint.touches.word() ^ missed);
  }
  for (const int slot : notes.kept & notes.where([](Cards belief) { return belief.empty(); })) {
    const Cards open = hand.hinted(slot) & outlook.remaining;
    notes.belief[slot] = touched.contains(slot) ? open & hint.touches : open - hint.touches;
  }
  const Slots ready = outlook.ready(notes);
  const int slot = newest((ready - was_ready) | (was_ready - ready));
  if (slot == kNoSlot) return {};
  return {ready.contains(slot) ? MeaningKind::kFillIn : MeaningKind::kFix, slot,
          notes.belief[slot]};
}

Cards worth_saving(const Agreements& agreed, const Outlook& outlook, const Move& hint) {
  if (hint.kind == Move::Kind::kRank)
    return outlook.critical | (outlook.needed & agreed.early_saves);
  return agreed.advanced ? Cards() : outlook.critical - cards_of_rank(kRanks - 1);
}

// A hint that touches no new card hurries the newest touched card that may be playable.
Meaning read_repeat(const Outlook& outlook, Slots touched, HandNotes& notes) {
  for (; touched.any(); touched.erase(newest(touched))) {
    const int slot = newest(touched);
    const Cards facts = notes.belief[slot];
    if ((facts & outlook.playable).empty() || outlook.ready(facts)) continue;
    notes.belief[slot] &= outlook.playable;
    return {MeaningKind::kPlay, slot, facts};
  }
  return {};
}

// A hint whose focus cannot be meant asks for the newest unkept card that may be playable.
Meaning read_push(const Outlook& outlook, Slots slots, HandNotes& notes) {
  for (Slots open = slots - notes.kept; open.any(); open.erase(newest(open))) {
    const int slot = newest(open);
    const Cards facts = notes.belief[slot];
    if ((facts & outlook.playable).empty()) continue;
    notes.belief[slot] &= outlook.playable;
    notes.kept.insert(slot);
    return {MeaningKind::kPush, slot, facts};
  }
  return {};
}

// The mover's play may be what the latest hint was waiting for.
void note_answer(const State& state, int slot, Notes& notes) {
  const Table& table = state.table;
  const Card card = state.card(table.mover, slot);
  const Meaning& called = notes.call.meaning;
  Cards& belief = notes.hands[notes.call.target].belief[called.slot];
  if (slot == newest(table.hands[table.mover].slots() - notes.hands[table.mover].kept)) {
    belief = after_blind_answer(notes.outlook, called.facts, card);
  } else {
    belief |= called.facts & successors(Cards::of(card) & notes.outlook.playable);
  }
}

void keep_to_facts(const Hanabi& game, const Table& table, Notes& notes) {
  for (int seat = 0; seat < game.seats(); ++seat) {
    const Hand& hand = table.hands[seat];
    for (const int slot : hand.slots()) notes.hands[seat].belief[slot] = hand.hinted(slot);
  }
}

}  // namespace

Notes opening_notes(const Hanabi& game, const Table& table) {
  Notes notes;
  for (int seat = 0; seat < game.seats(); ++seat) {
    notes.hands[seat].belief.fill(game.variant().identities);
  }
  settle(game, table, notes);
  return notes;
}

Meaning read_hint(const Agreements& agreed, const Outlook& outlook, const Hand& hand,
                  const Move& hint, Slots touched, HandNotes& notes) {
  const int chop = outlook.chop(notes, hand.slots());
  const Meaning plain = apply_facts(outlook, hand, hint, touched, notes);
  const Slots fresh = touched - notes.kept;
  notes.kept |= touched;
  if (plain.kind != MeaningKind::kNothing) return plain;
  if (fresh.empty()) return read_repeat(outlook, touched, notes);

  const bool chop_first = !agreed.advanced || hint.kind == Move::Kind::kRank;
  const bool on_chop = chop_first && chop != kNoSlot && fresh.contains(chop);
  const int slot = on_chop ? chop : newest(fresh);
  const Cards facts = notes.belief[slot];
  const Cards saves = on_chop ? facts & worth_saving(agreed, outlook, hint) : Cards();
  const Cards plays = facts & (is_single(facts) ? outlook.reach : outlook.reach - outlook.pinned);
  if (!within(saves, plays)) {
    notes.belief[slot] = plays | saves;
    return {MeaningKind::kSave, slot, facts};
  }
  if (plays.empty()) return agreed.advanced ? read_push(outlook, hand.slots(), notes) : Meaning();
  notes.belief[slot] = plays;
  return {MeaningKind::kPlay, slot, facts};
}

bool discard_is_alarm(const Agreements& agreed, const Notes& notes, const Table& table) {
  return agreed.advanced && table.tokens == 0 &&
         notes.outlook.ready(notes.hands[table.mover]).any();
}

void heed_alarm(const Outlook& outlook, Slots slots, HandNotes& notes) {
  if (const int chop = outlook.chop(notes, slots); chop != kNoSlot) notes.kept.insert(chop);
}

Cards after_blind_answer(const Outlook& outlook, Cards facts, Card answer) {
  const Cards linked = facts & successors(Cards::of(answer) & outlook.playable);
  return linked.any() ? linked : facts & successors(outlook.playable);
}

int answering_slot(const Outlook& outlook, const HandNotes& notes, Slots slots, Card called) {
  if (!successors(outlook.playable).contains(called)) return kNoSlot;
  const Card link = called - 1;
  int prompted = kNoSlot;
  for (const int slot : notes.kept) {
    if (!notes.belief[slot].contains(link)) continue;
    if (outlook.ready(notes.belief[slot])) return slot;
    prompted = slot;
  }
  return prompted != kNoSlot ? prompted : newest(slots - notes.kept);
}

void note_move(const Hanabi& game, const Agreements& agreed, const State& state, Action action,
               Notes& notes) {
  const Table& table = state.table;
  const Move& move = game.move(action);
  if (move.is_hint()) {
    const Seat target = game.seat_after(table.mover, move.offset);
    const Meaning meaning = read_hint(agreed, notes.outlook, table.hands[target], move,
                                      game.touched_by(state, move), notes.hands[target]);
    const bool calls = agreed.advanced && move.offset > 1 && meaning.kind == MeaningKind::kPlay;
    notes.call = calls ? Call{target, meaning} : Call();
    return;
  }
  if (move.kind == Move::Kind::kPlay && notes.call.open()) note_answer(state, move.value, notes);
  notes.call = {};
  if (move.kind == Move::Kind::kDeckPlay) return;
  if (move.kind == Move::Kind::kDiscard && discard_is_alarm(agreed, notes, table)) {
    const Seat next = game.seat_after(table.mover);
    heed_alarm(notes.outlook, table.hands[next].slots(), notes.hands[next]);
  }
  HandNotes& own = notes.hands[table.mover];
  notes.misled |=
      !agreed.advanced && !own.belief[move.value].contains(state.card(table.mover, move.value));
  const int last = table.hands[table.mover].size - 1;
  for (int slot = move.value; slot < last; ++slot) own.belief[slot] = own.belief[slot + 1];
  own.belief[last] = game.variant().identities;
  own.kept = closed_up(own.kept, move.value);
}

void settle(const Hanabi& game, const Table& table, Notes& notes) {
  // When playing on, the seats between a hint and its receiver can be skipped.
  if (notes.call.target == table.mover) notes.call = {};
  Outlook& outlook = notes.outlook;
  outlook = {.playable = table.playable(),
             .needed = table.needed,
             .critical = table.critical(),
             .remaining = table.remaining,
             .pinned = {},
             .reach = {},
             .last_fuse = table.fuses == 1};
  if (notes.misled && outlook.last_fuse) keep_to_facts(game, table, notes);
  // A last copy that has been found is nowhere else.
  Cards found;
  for (int seat = 0; seat < game.seats(); ++seat) found |= notes.hands[seat].known(table.remaining);
  found &= table.single;
  const Cards remaining = table.remaining;
  for (int seat = 0; seat < game.seats(); ++seat) {
    HandNotes& hand = notes.hands[seat];
#pragma GCC unroll 1
    for (Cards& belief : hand.belief) {
      const Cards left = belief & remaining;
      belief = left - cards_if(!within(left, found), found);
    }
    const Slots refuted = hand.where([](Cards belief) { return belief.empty(); });
    for (const int slot : refuted& table.hands[seat].slots()) {
      hand.belief[slot] = table.hands[seat].hinted(slot) & remaining;
    }
    outlook.pinned_by[seat] = hand.known(table.needed);
    outlook.pinned |= outlook.pinned_by[seat];
  }
  outlook.reach = outlook.playable;
  for (Cards added = outlook.playable; added.any(); outlook.reach |= added) {
    added = successors(added & outlook.pinned) & table.needed;
  }
}

}  // namespace kibitz::hanabi
