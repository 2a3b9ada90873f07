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

struct HandNotes {
  // By slot, what the card is taken to be. Hints' plain facts overrule it.
  std::array<Cards, kMaxHand> belief{};
  // Hinted or otherwise singled out, and so presumed useful.
  Slots kept;
};

// The public facts against which a belief is read.
struct Outlook {
  // Without the identities that the card should not have, if it is worth keeping.
  [[nodiscard]] Cards useful(Cards belief) const {
    const Cards wanted = belief & needed;
    return is_single(wanted) ? wanted : wanted - pinned;
  }
  // Whether the holder of a kept card will play it. The last fuse is never staked on trust.
  [[nodiscard]] bool ready(Cards belief) const {
    const Cards taken = last_fuse ? belief : useful(belief);
    return taken.any() && within(taken, playable);
  }
  // The oldest card that is neither kept nor known to be useless.
  [[nodiscard]] int chop(const HandNotes& notes, Slots slots) const {
    for (const int slot : slots - notes.kept) {
      if ((notes.belief[slot] & needed).any()) return slot;
    }
    return kNoSlot;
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
