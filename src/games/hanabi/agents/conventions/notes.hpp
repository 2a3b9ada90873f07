#pragma once

#include "games/hanabi/agents/sight.hpp"

// What moves mean under the conventions. The notes follow from public events alone, so every seat
// keeps the same ones. docs/hanabi-agents.md states the conventions for people.

namespace kibitz::hanabi {

// Which conventions are in force.
struct Agreements {
  // Adds finesses, bluffs, pushes and alarms, and colour hints no longer save.
  bool advanced = true;
  // The identities that a rank hint saves even while they have a second copy.
  Cards early_saves = cards_of_rank(1);
};

// `cards` if the condition holds, without a branch.
inline Cards cards_if(bool condition, Cards cards) {
  return Cards::from_word(cards.word() & -static_cast<std::uint32_t>(condition));
}

inline bool at_most_one(Cards cards) { return (cards.word() & (cards.word() - 1)) == 0; }

struct HandNotes {
  // More than a hand holds, so that a loop over all of them becomes a few vector instructions.
  static constexpr int kSlots = 8;

  // The slots for which `test` holds of the belief, whether or not they have a card.
  template <class Test>
  [[nodiscard]] Slots where(Test test) const {
    std::uint32_t found = 0;
#pragma GCC unroll 1
    for (int slot = 0; slot < kSlots; ++slot) {
      found |= (1U << slot) & -static_cast<std::uint32_t>(test(belief[slot]));
    }
    return Slots::from_word(found);
  }
  // The identities that a kept card is known to have, given that it is one of `among`.
  [[nodiscard]] Cards known(Cards among) const {
    std::uint32_t found = 0;
#pragma GCC unroll 1
    for (int slot = 0; slot < kSlots; ++slot) {
      const Cards card = belief[slot] & among;
      found |= cards_if(at_most_one(card), card).word() & -((kept.word() >> slot) & 1U);
    }
    return Cards::from_word(found);
  }

  // By slot, what the card is taken to be. Hints' plain facts overrule it.
  std::array<Cards, kSlots> belief{};
  // Hinted or otherwise singled out, and so presumed useful.
  Slots kept;
};

// The public facts against which a belief is read.
struct Outlook {
  // Without the identities that the card should not have, if it is worth keeping.
  [[nodiscard]] Cards useful(Cards belief) const {
    const Cards wanted = belief & needed;
    return wanted - cards_if(!at_most_one(wanted), pinned);
  }
  // Whether the holder of a kept card will play it. The last fuse is never staked on trust.
  [[nodiscard]] bool ready(Cards belief) const {
    const Cards taken = cards_if(last_fuse, belief) | useful(belief);
    return cards_if(within(taken, playable), taken).any();
  }
  [[nodiscard]] Slots ready(const HandNotes& notes) const {
    return notes.kept & notes.where([&](Cards belief) { return ready(belief); });
  }
  [[nodiscard]] Slots maybe_needed(const HandNotes& notes) const {
    return notes.where([&](Cards belief) { return (belief & needed).any(); });
  }
  // The oldest card that is neither kept nor known to be useless.
  [[nodiscard]] int chop(const HandNotes& notes, Slots slots) const {
    return oldest((slots - notes.kept) & maybe_needed(notes));
  }

  Cards playable;
  Cards needed;
  Cards critical;
  Cards remaining;
  // The identities that some kept card is known to have, in all and by seat.
  Cards pinned;
  std::array<Cards, kMaxPlayers> pinned_by{};
  // Playable now, or once the pinned cards have been played.
  Cards reach;
  bool last_fuse = false;
};

struct Meaning {
  enum class Kind : std::uint8_t { kNothing, kFillIn, kFix, kPlay, kSave, kPush };

  Kind kind = Kind::kNothing;
  // The card that the hint is about.
  int slot = kNoSlot;
  // What that card could be if the hint meant nothing.
  Cards facts{};
};

// The latest move, if it was a hint that the mover may have to make true.
struct Call {
  Seat target = 0;
  Meaning meaning{};

  [[nodiscard]] bool open() const { return meaning.slot != kNoSlot; }
};

struct Notes {
  std::array<HandNotes, kMaxPlayers> hands{};
  Outlook outlook;
  Call call;
  // At the basic level: a card has turned out not to be what it was taken for.
  bool misled = false;
};

Notes opening_notes(const Hanabi& game, const Table& table);

// Changes `notes`, which are of `hand`, to what its holder makes of a hint.
Meaning read_hint(const Agreements& agreed, const Outlook& outlook, const Hand& hand,
                  const Move& hint, Slots touched, HandNotes& notes);

// Whether a discard by the mover would tell the next seat to keep its chop.
bool discard_is_alarm(const Agreements& agreed, const Notes& notes, const Table& table);

// Keeps the chop, if there is one.
void heed_alarm(const Outlook& outlook, Slots slots, HandNotes& notes);

// The card that a seat plays on seeing `called` hinted as playable in another hand, one step early.
int answering_slot(const Outlook& outlook, const HandNotes& notes, Slots slots, Card called);

// What a called card is, once `answer` has been played blind.
Cards after_blind_answer(const Outlook& outlook, Cards facts, Card answer);

// Takes in the move that is about to be made in `state`; reads only what the move makes public.
void note_move(const Hanabi& game, const Agreements& agreed, const State& state, Action action,
               Notes& notes);

// Draws the conclusions from the table that the move led to.
void settle(const Hanabi& game, const Table& table, Notes& notes);

}  // namespace kibitz::hanabi
