#include "games/hanabi/agents/habits/habit_play.hpp"

#include <optional>

namespace kibitz::hanabi {
namespace {

class HabitTurn {
 public:
  HabitTurn(const Hanabi& game, const Habits& habits, const State& state,
            const TableBeliefs& beliefs, Rng& rng)
      : game_(game),
        habits_(habits),
        giving_(habits.giving()),
        state_(state),
        table_(state.table),
        beliefs_(beliefs),
        now_(beliefs.now),
        own_(beliefs.hands[table_.mover]),
        slots_(game.usable(table_)),
        rng_(rng) {}

  Action choose() {
    const Reading& reading = habits_.reading();
    const bool can_hint = table_.tokens > 0;
    const bool can_discard = !now_.all_tokens && slots_.any();
    if (can_hint && giving_.saves > 0 && table_.deck > 0) {
      if (const auto hint = save()) return *hint;
    }
    const Copies unseen = Sight(game_, state_).unseen;
    const Slots willing = habits_.careful && now_.last_fuse
                              ? proven_plays(now_, unseen, table_.hands[table_.mover], slots_)
                              : willing_plays(reading, now_, unseen, own_, slots_);
    if (willing.any()) return game_.play(first_play(reading, now_, own_, willing));
    const Slots useless = known_useless(reading, now_, own_, slots_);
    if (can_discard && useless.any() && giving_.chatty()) return Hanabi::discard(useless.first());
    for (int offset = 1; can_hint && giving_.eager > 0 && offset < game_.seats(); ++offset) {
      if (const auto hint = play_hint(offset)) return *hint;
    }
    if (reading.warns() && table_.deck <= 1 && game_.variant().has_last_round()) {
      const Cards hoped = reading.heedless ? now_.unplayed : now_.playable & unseen.once;
      const Slots fitting = possibly(hoped, own_, slots_);
      if (fitting.any()) return game_.play(newest(fitting));
    }
    if (can_hint && (!can_discard || giving_.chatty())) return idle_hint();
    const Slots going =
        useless.any() ? useless : likely_discards(habits_.discards, now_, own_, slots_);
    return Hanabi::discard(any_slot(going, rng_));
  }

 private:
  [[nodiscard]] Seat seat_at(int offset) const { return game_.seat_after(table_.mover, offset); }

  [[nodiscard]] Slots told(const HandBeliefs& hand, Seat seat) const {
    return willing_plays(habits_.meant(), now_, now_.left, hand, table_.hands[seat].slots());
  }

  // The plays that the giver expects after a hint.
  [[nodiscard]] Slots told_after(Action action) const {
    const Move& hint = game_.move(action);
    const Seat seat = seat_at(hint.offset);
    HandBeliefs hand = beliefs_.hands[seat];
    take_hint(habits_.meant(), now_, table_.hands[seat], hint, game_.touched_by(state_, hint),
              hand);
    return told(hand, seat);
  }

  std::optional<Action> save() {
    const Seat next = seat_at(1);
    const HandBeliefs& hand = beliefs_.hands[next];
    const int chop = endangered_slot(habits_.meant(), now_, hand, table_.hands[next].slots());
    if (chop == kNoSlot || !now_.critical.contains(state_.card(next, chop))) return {};
    if (told(hand, next).any()) return {};
    return play_hint(1).value_or(rank_hint_for(game_, 1, state_.card(next, chop)));
  }

  std::optional<Action> play_hint(int offset) {
    const Seat seat = seat_at(offset);
    const Hand& hand = table_.hands[seat];
    const Slots playable = holding(state_, seat, now_.playable);
    if (playable.empty()) return {};
    if (giving_.spells) {
      const int slot = oldest(playable - spelt_out(hand));
      if (slot == kNoSlot) return {};
      return spelling_hint(game_, offset, hand, slot, state_.card(seat, slot));
    }
    if (giving_.chatty()) return any_hint(game_, state_, offset, playable, rng_);
    const Slots before = told(beliefs_.hands[seat], seat);
    const Slots wanted = playable - before;
    if (wanted.empty()) return {};
    if (giving_.loose == 1) {
      const int slot = any_slot(wanted, rng_);
      if (!hand.touched().contains(slot)) {
        return any_hint(game_, state_, offset, Slots::of(slot), rng_);
      }
      return spelling_hint(game_, offset, hand, slot, state_.card(seat, slot));
    }
    std::optional<Action> best;
    int most = 0;
    for (const int slot : wanted) {
      const Card card = state_.card(seat, slot);
      for (const Action hint :
           {color_hint_for(game_, offset, card), rank_hint_for(game_, offset, card)}) {
        const Slots asked = told_after(hint) - before;
        if (asked.size() <= most || (asked - playable).any()) continue;
        most = asked.size();
        best = hint;
      }
    }
    return best;
  }

  Action idle_hint() {
    const int offset = habits_.meant().warns() ? game_.seats() - 1 : 1;
    const Seat seat = seat_at(offset);
    const Slots slots = table_.hands[seat].slots();
    if (slots.empty()) return any_move(game_, state_, rng_);
    if (habits_.meant().warns()) return rank_hint_for(game_, offset, state_.card(seat, 0));
    if (!giving_.chatty()) {
      const Slots before = told(beliefs_.hands[seat], seat);
      for (const int slot : slots) {
        const Action hint = rank_hint_for(game_, offset, state_.card(seat, slot));
        if ((told_after(hint) - before).empty()) return hint;
      }
    }
    return any_hint(game_, state_, offset, slots, rng_);
  }

  const Hanabi& game_;
  const Habits& habits_;
  const Giving& giving_;
  const State& state_;
  const Table& table_;
  const TableBeliefs& beliefs_;
  const Situation& now_;
  const HandBeliefs& own_;
  const Slots slots_;
  Rng& rng_;
};

}  // namespace

Action habit_move(const Hanabi& game, const Habits& habits, const State& state,
                  const TableBeliefs& beliefs, Rng& rng) {
  return HabitTurn(game, habits, state, beliefs, rng).choose();
}

}  // namespace kibitz::hanabi
