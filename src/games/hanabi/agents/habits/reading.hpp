#pragma once

#include "games/hanabi/agents/habits/habits.hpp"
#include "games/hanabi/agents/sight.hpp"

// What a player with given habits makes of the hints that it gets.

namespace kibitz::hanabi {

// What a holder takes its cards to be.
struct HandBeliefs {
  // By slot; never empty for a card that is there.
  std::array<Cards, kMaxHand> cards{};
  Slots touched;
  // To be played if they may fit; and to be played whatever they are.
  Slots marked;
  Slots forced;
};

// The public facts against which beliefs are read.
struct Situation {
  Situation(const Hanabi& game, const Table& table)
      : playable(table.playable()),
        needed(table.needed),
        critical(table.critical()),
        unplayed(game.variant().identities - table.played),
        reach(playable),
        left(game.variant(), table),
        last_fuse(table.fuses == 1),
        all_tokens(table.tokens == game.variant().tokens) {}

  // A touched card, if it is neither useless nor the twin of a known one.
  [[nodiscard]] Cards useful(Cards card) const {
    const Cards wanted = card & needed;
    return is_single(wanted) ? wanted : wanted - pinned;
  }

  // For a player who does not notice that discards have cut a card off.
  [[nodiscard]] Situation overlooking_losses() const {
    Situation seen = *this;
    seen.needed = unplayed;
    seen.critical = unplayed & (left.once - left.twice);
    return seen;
  }

  Cards playable;
  Cards needed;
  Cards critical;
  Cards unplayed;
  // The identities that some touched card is known to have.
  Cards pinned;
  // Playable now, or once those have been played.
  Cards reach;
  Copies left;
  bool last_fuse;
  bool all_tokens;
};

// What a hint was taken to say.
struct Message {
  // The cards that it asks for, now or when their turn comes.
  Slots play;
  // The card that it may be saving instead.
  int save = kNoSlot;
  // Its plain content shows a card to be playable.
  bool proves = false;
  // The conventions give it no meaning, so its receiver will look for one.
  bool puzzles = false;
};

using Readings = std::array<const Reading*, kMaxPlayers>;

// The beliefs of all seats, each under its own reading.
struct TableBeliefs {
  // After the deal.
  explicit TableBeliefs(const Hanabi& game);

  // Takes in the move that is about to be made in `state`. `known` gives the cards by order, with
  // kHidden for those that must not be looked at.
  void note(const Hanabi& game, const Readings& readings, const State& state, const Deck& known,
            Action action);
  // Draws the conclusions from the table that the move led to.
  void settle(const Hanabi& game, const Table& table);

  std::array<HandBeliefs, kMaxPlayers> hands{};
  Situation now;
};

// Changes `beliefs`, which are about `hand`, to what its holder makes of a hint.
Message take_hint(const Reading& reading, const Situation& now, const Hand& hand, const Move& hint,
                  Slots touched, HandBeliefs& beliefs);

// What a hint on the chop may be saving.
Cards savable(const Reading& reading, const Situation& now, const Move& hint);

// The card that answers a hint for `called` in another hand, if that is one step early: the newest
// touched card that fits, else the newest untouched one.
int finesse_slot(const Situation& now, const HandBeliefs& beliefs, Slots slots, Card called);

// The cards that the holder is willing to play, if it counts `unseen` as the cards it cannot see.
Slots willing_plays(const Reading& reading, const Situation& now, const Copies& unseen,
                    const HandBeliefs& beliefs, Slots slots);

// The cards that hints and counting alone prove playable.
Slots proven_plays(const Situation& now, const Copies& unseen, const Hand& hand, Slots slots);

// The one of `willing` that the holder plays first.
int first_play(const Reading& reading, const Situation& now, const HandBeliefs& beliefs,
               Slots willing);

Slots known_useless(const Reading& reading, const Situation& now, const HandBeliefs& beliefs,
                    Slots slots);

// The cards among which the holder's discard falls, when it knows of no useless one.
Slots likely_discards(Discarding habit, const Situation& now, const HandBeliefs& beliefs,
                      Slots slots);

// The card that a hint to this reader may save, or kNoSlot.
int chop_of(const Reading& reading, const Situation& now, const HandBeliefs& beliefs, Slots slots);

// The card that a giver who expects this reading would save, if it were a last copy.
inline int endangered_slot(const Reading& meant, const Situation& now, const HandBeliefs& beliefs,
                           Slots slots) {
  return meant.saves ? chop_of(meant, now, beliefs, slots) : oldest(slots - beliefs.touched);
}

// The slots for which `test` holds of the belief.
template <class Test>
Slots slots_where(const HandBeliefs& beliefs, Slots slots, Test test) {
  std::uint32_t found = 0;
  for (int slot = 0; slot < kMaxHand; ++slot) {
    found |= static_cast<std::uint32_t>(test(beliefs.cards[slot])) << slot;
  }
  return Slots::from_word(found) & slots;
}

inline Slots surely(Cards among, const HandBeliefs& beliefs, Slots slots) {
  return slots_where(beliefs, slots, [&](Cards card) { return within(card, among); });
}

inline Slots possibly(Cards among, const HandBeliefs& beliefs, Slots slots) {
  return slots - slots_where(beliefs, slots, [&](Cards card) { return (card & among).empty(); });
}

}  // namespace kibitz::hanabi
