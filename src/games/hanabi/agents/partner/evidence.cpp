#include "games/hanabi/agents/partner/evidence.hpp"

#include <algorithm>

#include "games/hanabi/agents/habits/habit_play.hpp"

// The chances are soft on purpose. No habit explains a move with certainty and none rules one out,
// so a player who is only roughly like one of them is still understood.

namespace kibitz::hanabi {
namespace {

// The chance of a move that a player's habits do not explain.
constexpr double kSlip = 0.02;
// With this few cards in the deck, anyone may try their luck.
constexpr int kGamblingDeck = 2;

Orders orders_of(const Hand& hand, Slots slots) {
  Orders orders;
  for (const int slot : slots) orders.insert(static_cast<int>(hand.orders[slot]));
  return orders;
}

int order_at(const Hand& hand, int slot) {
  return slot == kNoSlot ? kNoSlot : static_cast<int>(hand.orders[slot]);
}

double play_chance(const Reading& reading, const Table& table, const TableBeliefs& beliefs,
                   Slots willing, Slots playable, int slot) {
  constexpr double kInOrder = 0.27;
  constexpr double kInsight = 12;
  constexpr double kLateGamble = 0.15;
  const HandBeliefs& own = beliefs.hands[table.mover];
  if (willing.contains(slot)) {
    const bool first = slot == first_play(reading, beliefs.now, own, willing);
    return (first ? kInOrder : 0) + (1 - kInOrder) / willing.size();
  }
  if (table.deck <= kGamblingDeck) return kLateGamble;
  // Those who know conventions also draw conclusions that are not modelled here.
  const bool insight = reading.h_group() && playable.contains(slot);
  return (insight ? kInsight : 1) * (own.touched.contains(slot) ? kSlip : kSlip / 4);
}

// The chance of a hint or a discard by a reader who has a card to play.
double put_off_chance(const Reading& reading, const Move& move) {
  constexpr double kHintsFirst = 0.052;
  constexpr double kWarnsFirst = 0.12;
  constexpr double kSavesFirst = 0.37;
  // Those who know the H-Group's saves but no finesses are often unsure of their partner too.
  constexpr double kWaryHints = 0.54;
  constexpr double kWaryDiscards = 0.16;
  if (reading.h_group() && !reading.finesses) return move.is_hint() ? kWaryHints : kWaryDiscards;
  if (!move.is_hint()) return kSlip;
  if (reading.h_group()) return kSavesFirst;
  return reading.warns() ? kWarnsFirst : kHintsFirst;
}

}  // namespace

std::array<double, kDiscardings> reading_chances(const Hanabi& game, const Reading& reading,
                                                 const State& state, const TableBeliefs& beliefs,
                                                 const Copies& unseen, const Move& move) {
  constexpr double kCareful = 0.36;
  constexpr double kOtherDiscard = 0.2;
  const Table& table = state.table;
  const Situation& now = beliefs.now;
  const Slots playable = holding(state, table.mover, now.playable);
  const HandBeliefs& own = beliefs.hands[table.mover];
  const Slots slots = game.usable(table);
  const Slots willing = willing_plays(reading, now, unseen, own, slots);
  double chance = 1;
  if (move.kind == Move::Kind::kPlay) {
    chance = play_chance(reading, table, beliefs, willing, playable, move.value);
  } else if (willing.any()) {
    chance = put_off_chance(reading, move);
    if (now.last_fuse && proven_plays(now, unseen, table.hands[table.mover], slots).empty()) {
      chance = kCareful;
    }
    if (reading.h_group() && (willing & playable).empty()) chance = kCareful;
  }
  std::array<double, kDiscardings> chances{};
  chances.fill(chance);
  if (move.kind != Move::Kind::kDiscard) return chances;
  const Slots useless = known_useless(reading, now, own, slots);
  for (std::size_t habit = 0; habit < kDiscardings; ++habit) {
    const Slots usual = likely_discards(static_cast<Discarding>(habit), now, own, slots);
    const auto share = [&](Slots among) {
      return among.contains(move.value) ? 1.0 / among.size() : 0;
    };
    // Not everyone notices a useless card.
    const double meant = useless.any() ? 0.75 * share(useless) + 0.25 * share(usual) : share(usual);
    chances[habit] *= (1 - kOtherDiscard) * meant + kOtherDiscard / slots.size();
  }
  return chances;
}

bool is_blunder(const State& state, const TableBeliefs& beliefs, const Copies& unseen,
                const Move& move) {
  const Table& table = state.table;
  if (move.kind != Move::Kind::kPlay || table.deck <= kGamblingDeck) return false;
  const HandBeliefs& own = beliefs.hands[table.mover];
  const Slots played = Slots::of(move.value) & own.touched;
  const Reading& reading = Habits{.reads = Reads::kFinesses}.reading();
  return (played - holding(state, table.mover, table.playable()) -
          willing_plays(reading, beliefs.now, unseen, own, played))
      .any();
}

GivingEvidence::GivingEvidence(const Hanabi& game, const State& state, const Deck& known,
                               std::span<const TableBeliefs> by_reading, Action action,
                               OpenCall call)
    : seat_(state.table.mover),
      move_(game.move(action)),
      now_(by_reading.front().now),
      had_token_(state.table.tokens > 0),
      had_useless_(
          known_useless({}, now_, by_reading.front().hands[seat_], game.usable(state.table)).any()),
      two_players_(game.seats() == 2),
      call_(call),
      any_hint_(1.0 / (7 * (game.seats() - 1))) {
  const Table& table = state.table;
  for (int offset = 1; offset < game.seats(); ++offset) {
    const Hand& hand = table.hands[game.seat_after(seat_, offset)];
    for (const int order : orders_of(hand, hand.slots())) {
      if (known[order] == kHidden) hidden_.insert(order);
      if (now_.playable.contains(known[order])) seen_playable_.insert(order);
    }
    others_ |= orders_of(hand, hand.slots());
    touched_before_ |= orders_of(hand, hand.touched());
    const Slots named = offset == move_.offset ? game.touched_by(state, move_) : Slots();
    finesse_places_ |=
        orders_of(hand, named | only_slot(newest(hand.slots() - hand.touched() - named)));
    if (offset == 1 && move_.offset > 1) bluff_place_ = finesse_places_;
  }
  const Hand& own = table.hands[seat_];
  if (const int slot = newest(own.slots() - own.touched());
      call.order != kNoSlot && slot != kNoSlot && now_.playable.contains(state.card(seat_, slot))) {
    answer_ = state.card(seat_, slot);
    answers_ = move_.kind == Move::Kind::kPlay && move_.value == slot;
  }
  if (move_.is_hint()) {
    const Seat target = game.seat_after(seat_, move_.offset);
    const Hand& hand = table.hands[target];
    const Slots touched = game.touched_by(state, move_);
    const Slots ranked = settled(hand.ranks, touched);
    touched_ = orders_of(hand, touched);
    spelt_ = orders_of(
        hand, move_.kind == Move::Kind::kRank ? touched - ranked : ranked - spelt_out(hand));
    for (const int slot : touched) {
      const Cards needed = hand.hinted(slot) & table.needed;
      shows_useless_ |= needed.any() && (needed & move_.touches).empty();
    }
  }
  for (std::size_t style = 0; style < kGivings.size(); ++style) {
    const Giving& giving = kGivings[style];
    add_viewpoint(game, state, giving, by_reading[static_cast<std::size_t>(giving.meant)],
                  viewpoints_[style]);
  }
}

void GivingEvidence::add_viewpoint(const Hanabi& game, const State& state, const Giving& giving,
                                   const TableBeliefs& beliefs, Viewpoint& viewpoint) const {
  const Reading& meant = kReadings[static_cast<std::size_t>(giving.meant)];
  const Situation& now = beliefs.now;
  for (int offset = 1; offset < game.seats(); ++offset) {
    const Seat seat = game.seat_after(seat_, offset);
    const Hand& hand = state.table.hands[seat];
    HandBeliefs held = beliefs.hands[seat];
    const Slots willing = willing_plays(meant, now, now.left, held, hand.slots());
    if (giving.spells) {
      viewpoint.told |= orders_of(hand, spelt_out(hand));
    } else if (!giving.chatty()) {
      viewpoint.told |= orders_of(hand, willing);
    }
    if (offset == 1 && giving.saves > 0 && state.table.deck > 0) {
      viewpoint.endangered = order_at(hand, endangered_slot(meant, now, held, hand.slots()));
      viewpoint.next_plays = (willing | known_useless(meant, now, held, hand.slots())).any();
    }
    if (offset != move_.offset) continue;
    const Slots touched = game.touched_by(state, move_);
    const Message message = take_hint(meant, now, hand, move_, touched, held);
    viewpoint.asked = orders_of(hand, message.play);
    viewpoint.proves = message.proves;
    viewpoint.saved = order_at(hand, message.save);
    viewpoint.savable = meant.saves ? savable(meant, now, move_) : now.critical;
    if (!meant.saves && viewpoint.endangered != kNoSlot &&
        touched_.contains(viewpoint.endangered)) {
      viewpoint.saved = viewpoint.endangered;
    }
    viewpoint.stalls =
        meant.warns() && now.all_tokens && move_.kind == Move::Kind::kRank && touched.contains(0);
  }
}

Orders GivingEvidence::among(Cards identities, Orders orders, const Deck& cards) {
  Orders found;
  for (const int order : orders) {
    if (identities.contains(cards[order])) found.insert(order);
  }
  return found;
}

// The chance of an H-Group hint for a card that has to wait for others.
double GivingEvidence::delay_chance(const Giving& giving, const Viewpoint& viewpoint,
                                    const Deck& cards) const {
  constexpr double kDelayed = 0.29;
  constexpr double kFinesse = 0.5;
  constexpr double kBluff = 0.12;
  // Layered finesses and the like.
  constexpr double kHigherLevel = 0.025;
  const auto reach_through = [&](Orders links) {
    Cards held = now_.pinned;
    for (const int order : links) held.insert(cards[order]);
    Cards reach = now_.playable;
    for (Cards added = reach; added.any(); reach |= added) added = successors(added & held);
    return reach;
  };
  const Orders asked = viewpoint.asked;
  if (among(reach_through(touched_before_), asked, cards) == asked) return kDelayed;
  if (giving.meant != Reads::kFinesses) return 0;
  if (among(reach_through(touched_before_ | finesse_places_), asked, cards) == asked) {
    return two_players_ ? kHigherLevel : kFinesse;
  }
  if (two_players_) return 0;
  if (among(now_.playable, bluff_place_, cards).any() &&
      among(successors(now_.playable), asked, cards) == asked)
    return kBluff;
  return among(reach_through(others_), asked, cards) == asked ? kHigherLevel : 0;
}

// A giver who is not sure of being understood reminds, and saves before the last moment.
double GivingEvidence::wary_chance(const Viewpoint& viewpoint, Orders playable,
                                   const Deck& cards) const {
  constexpr double kReminder = 0.09;
  constexpr double kEarlySave = 0.1;
  const bool reminds = (touched_ & playable & viewpoint.told).any();
  const bool saves =
      viewpoint.asked.empty() && among(now_.critical, touched_ - touched_before_, cards).any();
  return (reminds ? kReminder : 0) + (saves ? kEarlySave : 0);
}

// The H-Group's players seldom touch a card that is useless, or whose twin is kept.
double GivingEvidence::touch_chance(const Giving& giving, const Deck& cards) const {
  constexpr double kBadTouch = 0.09;
  constexpr double kWaryBadTouch = 0.23;
  const Orders fresh = touched_ - touched_before_;
  Cards useful = now_.needed;
  for (const int order : touched_before_) useful.erase(cards[order]);
  if (among(useful, fresh, cards) == fresh) return 1;
  return giving.meant == Reads::kSaves ? kWaryBadTouch : kBadTouch;
}

// The chance of this hint, from a giver who has set out to get one of `wanted` cards played.
double GivingEvidence::focus_chance(const Giving& giving, const Viewpoint& viewpoint,
                                    Orders playable, int wanted) const {
  const Orders open = playable - viewpoint.told;
  if (giving.spells) return static_cast<double>((open & spelt_).size()) / wanted;
  const double loose = 0.5 * (open & touched_).size() / wanted;
  double mindful = 0;
  if (viewpoint.asked.any() && (viewpoint.asked - playable).empty()) {
    mindful = 0.7 * (viewpoint.asked & open).size() / wanted;
  }
  if (viewpoint.proves) mindful = std::max(mindful, (viewpoint.asked.any() ? 0.1 : 0.6) / wanted);
  return giving.loose * loose + (1 - giving.loose) * mindful;
}

// A blind play says that the card just hinted was not playable yet, and its absence that the card
// was not waiting for this one.
double GivingEvidence::answer_chance(const Deck& cards) const {
  constexpr double kBluff = 0.3;
  constexpr double kOverlooked = 0.2;
  if (answer_ == kHidden) return 1;
  const Card called = cards[call_.order];
  const bool linked = successors(Cards::of(answer_)).contains(called);
  if (!answers_) return linked && move_.kind != Move::Kind::kPlay ? kOverlooked : 1;
  if (linked) return 1;
  return call_.playable.contains(called) ? 2 * kSlip : kBluff;
}

double GivingEvidence::chance(std::size_t style, const Deck& cards) const {
  return answer_chance(cards) * style_chance(style, cards);
}

double GivingEvidence::style_chance(std::size_t style, const Deck& cards) const {
  constexpr double kOddMove = 0.03;
  // For a 2, and again for a holder who has a play to make first.
  constexpr double kSavesLess = 0.35;
  constexpr double kThisSave = 0.85;
  constexpr double kForced = 0.9;
  constexpr double kForcedOfHGroup = 0.09;
  constexpr double kUnknownConvention = 0.056;
  constexpr double kTidying = 0.097;
  if (!had_token_) return 1;
  const Giving& giving = kGivings[style];
  const Viewpoint& viewpoint = viewpoints_[style];
  const bool h_group = kReadings[static_cast<std::size_t>(giving.meant)].h_group();

  double saves = 0;
  if (viewpoint.endangered != kNoSlot) {
    const Card card = cards[viewpoint.endangered];
    if (h_group && rank_of(card) == 1 && now_.needed.contains(card))
      saves = giving.saves * kSavesLess;
    if (now_.critical.contains(card)) saves = giving.saves;
    if (viewpoint.next_plays) saves *= kSavesLess;
  }
  // A play of its own comes before any hint but a save.
  if (!move_.is_hint() && move_.kind != Move::Kind::kDiscard) return 1 - 0.9 * saves;

  const Orders playable = seen_playable_ | among(now_.playable, hidden_, cards);
  const Orders open = playable - viewpoint.told;
  double eager = (open - touched_before_).any() ? giving.eager : giving.insistent;
  if (open.empty()) eager = 0;
  if (move_.kind == Move::Kind::kDiscard) {
    if (had_useless_ && giving.chatty()) return 1;
    return kOddMove + (1 - saves) * (1 - eager) * (1 - giving.idle);
  }

  double meant = 0;
  if (eager > 0)
    meant = eager * (1 - saves / 2) * focus_chance(giving, viewpoint, playable, open.size());
  if (viewpoint.saved != kNoSlot && viewpoint.savable.contains(cards[viewpoint.saved])) {
    meant += giving.saves * kThisSave * (1 - eager / 2) * (viewpoint.next_plays ? 0.5 : 1);
  }
  if (h_group) {
    if ((viewpoint.asked - playable).any()) meant += delay_chance(giving, viewpoint, cards);
    if (giving.meant == Reads::kSaves) meant += wary_chance(viewpoint, playable, cards);
    meant *= touch_chance(giving, cards);
  }
  // A giver who minds the focus does not pass the time with a hint that would be misread. Only
  // those who know a convention well still mind it when all tokens force a hint.
  double idle = now_.all_tokens ? 1 : giving.idle;
  const double forced = h_group ? kForcedOfHGroup : kForced;
  if (viewpoint.asked.any()) idle *= std::max(giving.loose, now_.all_tokens ? forced : kSlip);
  const double passing =
      idle * (viewpoint.stalls ? 1 : any_hint_) + (shows_useless_ ? kTidying : 0);
  return (h_group ? kUnknownConvention : kOddMove) * any_hint_ + meant +
         (1 - eager) * (1 - saves) * passing;
}

}  // namespace kibitz::hanabi
