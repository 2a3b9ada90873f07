#include "games/hanabi/agents/partner/response.hpp"

#include <algorithm>
#include <span>

#include "games/hanabi/agents/habits/habit_play.hpp"

namespace kibitz::hanabi {
namespace {

// More than any hint or discard is worth.
constexpr int kWholeGame = 4000;
constexpr int kPerMille = 1000;

// How well a holder knows a card, in percent, by the number of identities that it may have.
int exactness(Cards card) {
  static constexpr std::array kByCount{0,  100, 72, 58, 49, 42, 37, 33, 29, 26, 23,
                                       21, 19,  17, 15, 13, 11, 10, 9,  7,  6,  5,
                                       4,  3,   2,  1,  0,  0,  0,  0,  0};
  return kByCount[card.size()];
}

// How many times dearer a fuse is beside this reader. The heedless burn more of them, and some of
// those also gamble at the end whatever is left.
int fuse_need(const Reading& reading) {
  if (!reading.heedless) return 1;
  return reading.warns() ? 5 : 2;
}

}  // namespace

Response::Response(const Hanabi& game, const TableHabits& habits, const State& state,
                   const TableBeliefs& beliefs)
    : game_(game),
      habits_(habits),
      state_(state),
      table_(state.table),
      beliefs_(beliefs),
      now_(beliefs.now),
      sight_(game, state),
      w_(weights_beside(habits[game.seat_after(table_.mover)].reading(), game.seats())),
      maybe_own_(maybe_own()),
      next_(holder(1)),
      next_prospect_(prospect(next_, beliefs.hands[next_.seat])) {}

Cards Response::maybe_own() const {
  const HandBeliefs& own = beliefs_.hands[table_.mover];
  Cards cards;
  for (const int slot : own.touched) cards |= own.cards[slot];
  return cards & sight_.unseen.once;
}

int Response::loss(Card card) const {
  if (!now_.needed.contains(card)) return 0;
  const int above = (cards_from(card) & now_.needed).size() - 1;
  if (now_.critical.contains(card)) return w_.lose_critical + w_.lose_above * above;
  if (sight_.doubled.contains(card)) return 0;
  // The other copy is likelier to come too late as the deck runs down.
  return w_.lose_spare + (rank_of(card) > 0 ? w_.lose_low * above : 0) +
         (rank_of(card) == 1 ? w_.lose_two : 0) + w_.lose_late * (above + 1) / (table_.deck + 3) +
         (now_.playable.contains(card) ? w_.lose_playable : 0);
}

int Response::own_loss(Card card) const {
  return sight_.visible.contains(card) ? loss(card) * w_.lose_seen / kPercent : loss(card);
}

int Response::misplay_cost(const ResponseWeights& weights) const {
  if (now_.last_fuse) return kWholeGame;
  return table_.fuses == 2 ? 2 * weights.misplay : weights.misplay;
}

// 1. The partners' hands.

Response::Holder Response::holder(int offset) const {
  const Seat seat = game_.seat_after(table_.mover, offset);
  const ResponseWeights& weights = weights_beside(habits_[seat].reading(), game_.seats());
  Holder holder{seat, weights, table_.hands[seat].slots(), {}, {}, {}};
  for (int other = 0; other < game_.seats(); ++other) {
    if (other == seat) continue;
    const HandBeliefs& hand = beliefs_.hands[other];
    for (const int slot : hand.touched) {
      const Cards card = other == table_.mover ? hand.cards[slot] & now_.needed
                                               : Cards::of(state_.card(other, slot));
      // A twin that its holder will never play is no reason to hold this one back.
      const bool idle = (card & now_.playable).any() && !within(hand.cards[slot], now_.playable) &&
                        !hand.marked.contains(slot) && !habits_[other].reading().h_group();
      if (is_single(card) && !idle) holder.claimed |= card;
    }
  }
  for (const int slot : holder.slots) {
    const Card card = state_.card(seat, slot);
    const int share = maybe_own_.contains(card) ? w_.lose_maybe_own : kPercent;
    holder.cards[slot] = card;
    holder.losses[slot] = holder.claimed.contains(card) ? 0 : loss(card) * share / kPercent;
  }
  return holder;
}

// The worth of a card that its holder is not about to play.
int Response::waiting_value(const Holder& holder, const HandBeliefs& beliefs, int slot,
                            Cards claimed) const {
  const Habits& habits = habits_[holder.seat];
  const ResponseWeights& w = holder.weights;
  const Card card = holder.cards[slot];
  const Cards belief = beliefs.cards[slot];
  const bool touched = beliefs.touched.contains(slot);
  const bool keeps = touched && habits.discards == Discarding::kOldestUntouched;
  // It may come to look playable before it is.
  const bool trap = touched && !is_single(belief) &&
                    (habits.reading().lasting || habits.reading().h_group()) &&
                    (belief & now_.needed & successors(now_.playable)).without(card).any();
  const int danger = habits.reading().lasting ? std::max(4 - table_.fuses, 1) : 1;
  const int base = trap ? -w.waiting * danger : 0;
  const bool wanted = (now_.needed - claimed).contains(card);
  if (!belief.contains(card) && (touched || wanted)) return -w.lie;
  if (!wanted) return base - (keeps && (belief & now_.needed).any() ? w.bad_touch : 0);
  int exact = successors(now_.playable).contains(card) ? w.exact_soon : w.exact_later;
  if (now_.playable.contains(card)) exact = w.exact_now;
  const int before = ((cards_of_suit(suit_of(card)) & now_.needed) - cards_from(card)).size();
  const int kept = w.kept + w.kept_loss * holder.losses[slot] / kPercent + w.kept_far * before;
  return base + exact * exactness(belief) / kPercent + (keeps ? kept : 0) +
         (touched && within(belief & now_.needed, now_.reach) ? w.queued : 0);
}

Response::Prospect Response::prospect(const Holder& holder, const HandBeliefs& beliefs) const {
  const Habits& habits = habits_[holder.seat];
  const Reading& reading = habits.reading();
  const ResponseWeights& w = holder.weights;
  const Slots willing = willing_plays(reading, now_, now_.left, beliefs, holder.slots);
  const int misplay = misplay_cost(w) * (now_.last_fuse ? 1 : fuse_need(reading));
  Prospect result;
  Cards claimed = holder.claimed;
  for (const int slot : willing) {
    const Card card = holder.cards[slot];
    if (!now_.playable.contains(card)) {
      // Each fuse is dearer than the one before.
      result.value -= (result.misplays ? 3 * misplay : misplay) + holder.losses[slot];
      result.misplays = true;
    } else if (claimed.contains(card)) {
      // A holder who knows the card will see its twin being played, and come to no harm.
      const bool safe = is_single(beliefs.cards[slot] & now_.playable);
      result.value -= safe ? w.bad_touch : w.ready_twice * misplay / kPercent;
    } else {
      result.value += w.ready + (result.plays ? 0 : w.ready_first) +
                      w.ready_low * (kRanks - 1 - rank_of(card)) -
                      (maybe_own_.contains(card) ? w.own_twin : 0) +
                      ((successors(Cards::of(card)) & sight_.visible).any() ? w.play_leads : 0);
      result.plays = true;
      claimed.insert(card);
    }
  }
  for (const int slot : holder.slots - willing) {
    result.value += waiting_value(holder, beliefs, slot, claimed);
    if (beliefs.touched.contains(slot)) claimed.insert(holder.cards[slot]);
  }
  Slots going = known_useless(reading, now_, beliefs, holder.slots);
  if (going.any()) {
    result.value += w.known_useless;
  } else {
    going = likely_discards(habits.discards, now_, beliefs, holder.slots - willing);
    const Slots open = holder.slots - beliefs.touched;
    if (willing.empty() && open.size() < 2) result.value -= open.empty() ? w.locked : w.crowded;
    if ((open - going).any() && now_.critical.contains(holder.cards[(open - going).first()])) {
      result.value -= w.second_critical;
    }
  }
  for (const int slot : going) result.at_risk += holder.losses[slot];
  if (going.size() > 1) result.at_risk /= going.size();
  return result;
}

// A prospect's worth once the mover has left `tokens`.
int Response::worth(const Holder& holder, const Prospect& prospect, int tokens) const {
  if (in_last_round(game_, table_)) {
    const int offset = (holder.seat + game_.seats() - table_.mover) % game_.seats();
    if (offset >= table_.last_turns) return 0;
    if (prospect.misplays) return now_.last_fuse ? -kWholeGame : 0;
    return prospect.plays ? w_.play * 3 / 4 : 0;
  }
  const Habits& habits = habits_[holder.seat];
  const ResponseWeights& w = holder.weights;
  int urgency = tokens == 0 ? w.risk_forced : w.risk_now;
  if (prospect.plays || holder.seat != next_.seat || tokens == game_.variant().tokens ||
      (tokens > 0 && habits.giving().chatty())) {
    urgency = w.risk_later;
  }
  return prospect.value - urgency * prospect.at_risk / kPercent;
}

// 2. The moves. Each value includes the worth of the next seat's hand after the move.

// What it costs to bring the end a turn nearer while a partner has several cards to play.
int Response::draw_cost() const {
  const bool late = table_.deck == 1 || table_.deck == 2;
  return late && partner_lags(game_, table_, sight_) ? w_.last_draw / table_.deck : 0;
}

// Whether nothing needs to come before a play of the mover's own.
bool Response::calm() const {
  return !next_prospect_.misplays && table_.deck > 2 &&
         (next_prospect_.plays || next_prospect_.at_risk < w_.urgent);
}

void Response::rate_plays(const OwnCards& own, int base, RatedMoves& moves) const {
  int miss = table_.fuses > 2 ? w_.miss_spare : w_.miss_tight;
  // With more partners, one of them will soon say more.
  if (game_.seats() > 2) miss += miss / 2;
  // A heedless partner needs the spare fuses for its own gambles.
  if (habits_[next_.seat].reading().heedless && table_.last_turns > 1) {
    miss *= 2;
  } else if (game_.variant().has_last_round() && table_.deck < w_.miss_horizon) {
    miss = miss * table_.deck / w_.miss_horizon;
  }
  if (now_.last_fuse) miss = kWholeGame * kPercent;
  const bool last_turn = in_last_round(game_, table_);
  const Cards waiting = now_.pinned & sight_.held[next_.seat];
  for (const int slot : game_.usable(table_)) {
    const OwnCard& card = own[slot];
    const Cards playable = card.likely & now_.playable;
    int gain = w_.play + (calm() || game_.seats() > 2 ? card.bonus : 0);
    if (playable.any()) {
      gain += w_.play_leads * (successors(playable) & sight_.visible).size() / playable.size() -
              w_.play_low * rank_of(playable.first());
      if (within(playable, cards_of_rank(kRanks - 1))) gain += w_.play_five;
      // It gives the next seat a play, which puts off that seat's discard.
      const Cards after = successors(playable);
      if (!next_prospect_.plays && after.any() && within(after, waiting)) {
        gain += w_.play_occupies * (kPercent + next_prospect_.at_risk) / kPercent;
      }
    }
    const int cost = last_turn ? miss : miss + w_.discard;
    moves.push_back(
        {game_.play(slot), base + (card.plays * gain - (kPercent - card.plays) * cost) / kPercent -
                               (last_turn ? 0 : card.loss * (kPercent - card.plays) / kPercent)});
  }
}

void Response::rate_discards(const OwnCards& own, int base, RatedMoves& moves) const {
  const Slots slots = game_.usable(table_);
  const int chop = oldest(slots - beliefs_.hands[table_.mover].touched);
  // A discard uses up a turn that a play could have had.
  const int spare_turns = pace(game_, table_);
  const int haste = spare_turns > 0 ? w_.pace / (spare_turns + 1) : w_.pace_none;
  const bool idle = (sight_.visible & now_.playable).empty();
  base -= w_.discard + (idle ? haste * w_.pace_idle / kPercent : haste);
  // With all tokens there, the next seat must hint whether or not it has something to say.
  if (table_.tokens + 1 == game_.variant().tokens && !next_prospect_.plays) base -= w_.forces_hint;
  for (const int slot : slots) {
    const bool expected = slot == chop || (own[slot].likely & now_.needed).empty();
    moves.push_back({Hanabi::discard(slot), base - w_.discard_loss * own[slot].loss / kPercent -
                                                (expected ? 0 : w_.off_chop)});
  }
}

// What a hint to a later seat gains or loses by the card that the next seat plays in answer.
int Response::answer_value(const Holder& holder, const Message& message,
                           HandBeliefs& beliefs) const {
  if (!habits_[next_.seat].reading().finesses || message.play.size() != 1 ||
      message.save != kNoSlot) {
    return 0;
  }
  const Card called = holder.cards[message.play.first()];
  const int slot = finesse_slot(now_, beliefs_.hands[next_.seat], next_.slots, called);
  if (slot == kNoSlot) return 0;
  if (next_.cards[slot] + 1 != called || now_.last_fuse) return -w_.misplay;
  if (habits_[holder.seat].reading().finesses)
    beliefs.cards[message.play.first()] = Cards::of(called);
  return next_.claimed.contains(next_.cards[slot]) ? -w_.bad_touch : w_.finesse;
}

// An untaught player may read a hint more crudely than any habit: without regard to what hints have
// ruled out or to the discards, or without a thought for whether the card can fit at all.
int Response::misreading_cost(const Holder& holder, const Move& hint, Slots touched,
                              const Message& message) const {
  const ResponseWeights& w = holder.weights;
  if (w.unclean == 0 && w.seems_playable == 0) return 0;
  const Hand& hand = table_.hands[holder.seat];
  const Cards next_up = (successors(table_.played) | cards_of_rank(0)) - table_.played;
  const bool by_rank = hint.kind == Move::Kind::kRank;
  const Slots told_rest = (by_rank ? hand.suits : hand.ranks).having(Hand::kTouchedBit);
  const Slots wrong = touched - told_rest - holding(state_, holder.seat, now_.playable);
  if (wrong.empty()) return 0;
  const bool seems_playable = message.play.empty() && (hint.touches & next_up).any();
  return wrong.size() * misplay_cost(w) * (seems_playable ? w.seems_playable : w.unclean) /
         kPerMille;
}

void Response::rate_hints(int offset, const Holder& holder, int base, RatedMoves& moves) const {
  const Reading& reading = habits_[holder.seat].reading();
  const ResponseWeights& w = holder.weights;
  base -= w.hint + w.hint_scarce / table_.tokens -
          w.hint_plenty * std::min<int>(table_.tokens, kUsualTokens);
  const Slots willing =
      willing_plays(reading, now_, now_.left, beliefs_.hands[holder.seat], holder.slots);
  const auto add = [&](Action action) {
    const Move& hint = game_.move(action);
    HandBeliefs beliefs = beliefs_.hands[holder.seat];
    const Slots touched = game_.touched_by(state_, hint);
    const Message message =
        take_hint(reading, now_, table_.hands[holder.seat], hint, touched, beliefs);
    int value = base - misreading_cost(holder, hint, touched, message) +
                (offset > 1 ? answer_value(holder, message, beliefs) : 0);
    const Prospect after = prospect(holder, beliefs);
    const bool protects =
        offset == 1 && next_prospect_.at_risk - after.at_risk >= w.lose_critical / 2;
    if (message.play.empty() && message.save == kNoSlot && !message.proves && !protects) {
      // Whoever looks for meanings may find one that the model does not.
      value -= w.meaningless + (reading.focus == Focus::kNone ? 0 : misplay_cost(w) / 12);
    }
    // A partner who takes every hint to mean something new is misled by a reminder.
    if ((touched - willing).empty()) value -= w.repeated;
    if (message.puzzles) value -= misplay_cost(w) * 2 / 3;
    moves.push_back({action, value + worth(holder, after, table_.tokens - 1)});
  };
  const Faces& faces = state_.faces[holder.seat];
  for (const int color : Slots::from_word(faces.colors.any())) add(game_.color_hint(offset, color));
  for (const int rank : Slots::from_word(faces.ranks.any())) add(game_.rank_hint(offset, rank));
}

void Response::rate(const OwnCards& own, RatedMoves& moves) const {
  const int tokens = table_.tokens;
  moves.clear();
  const int base = worth(next_, next_prospect_, tokens) - draw_cost();
  rate_plays(own, base, moves);
  const std::size_t plays = moves.size();
  if (!now_.all_tokens) {
    rate_discards(own, worth(next_, next_prospect_, tokens + 1) - draw_cost(), moves);
  }
  if (tokens > 0) rate_hints(1, next_, 0, moves);
  for (int offset = 2; tokens > 0 && offset < game_.seats(); ++offset) {
    const Holder far = holder(offset);
    const int before = worth(far, prospect(far, beliefs_.hands[far.seat]), tokens);
    rate_hints(offset, far, worth(next_, next_prospect_, tokens - 1) - before, moves);
  }
  if (plays == 0 || plays == moves.size() || !calm()) return;
  // A hint can wait a turn, and a partner who sees a play put off concludes that it was not
  // understood. So all else ranks below a good play.
  const std::span others(moves.begin() + plays, moves.end());
  const int play = std::ranges::max(std::span(moves.begin(), plays), {}, &RatedMove::value).value;
  const int other = std::ranges::max(others, {}, &RatedMove::value).value;
  if (play <= base) return;
  for (RatedMove& move : others) move.value -= std::max(other - base, 0);
}

OwnCards Response::own_cards() const {
  const Hand& hand = table_.hands[table_.mover];
  const HandBeliefs& beliefs = beliefs_.hands[table_.mover];
  const Copies& unseen = sight_.unseen;
  const Habits& giver = habits_[game_.seat_after(table_.mover, game_.seats() - 1)];
  const int chop = giver.giving().saves > 0 ? oldest(hand.slots() - beliefs.touched) : kNoSlot;
  OwnCards own;
  for (const int slot : hand.slots()) {
    const Cards facts = hand.hinted(slot) & unseen.once;
    Cards card = beliefs.cards[slot] & unseen.once;
    if (card.empty()) card = facts;
    if (giver.meant().h_group() && beliefs.touched.contains(slot) && now_.useful(card).any()) {
      card = now_.useful(card);
    }
    const int total = unseen.count(card);
    const Cards spare = (card & now_.needed) - now_.critical - sight_.visible;
    int loss = ((w_.lose_critical + w_.lose_above) * (card & now_.critical).size() +
                (w_.lose_spare + w_.lose_low) * unseen.count(spare)) /
               total;
    if (slot == chop) loss = loss * w_.trust_chop / kPercent;
    const int plays = unseen.count(card & now_.playable) * kPercent / total;
    own[slot] = {card, now_.last_fuse && !within(facts, now_.playable) ? 0 : plays, loss};
  }
  return own;
}

Action Response::choose() const {
  const OwnCards own = own_cards();
  RatedMoves moves;
  // Most turns with a sure play need no look at the hints, which are the dear part.
  if (calm() && game_.usable(table_).any() &&
      std::ranges::any_of(own, [](const OwnCard& card) { return card.plays == kPercent; })) {
    rate_plays(own, 0, moves);
  } else {
    rate(own, moves);
  }
  // Only hints that touch nothing are left.
  if (moves.empty()) return game_.rank_hint(1, 0);
  return std::ranges::max_element(moves, {}, &RatedMove::value)->action;
}

}  // namespace kibitz::hanabi
