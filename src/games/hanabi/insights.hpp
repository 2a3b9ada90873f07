#pragma once

#include <vector>

#include "games/hanabi/hanabi.hpp"

// What follows for certain from a view. No convention is assumed.

namespace kibitz::hanabi {

// What the holder of a card can tell about it.
struct CardInsight {
  // The identities that hints, positive and negative, leave open.
  Cards hinted;
  // Those of them that counting leaves too. The true card is always among them.
  Cards possible;
  // Each is true if it holds for every possible identity.
  bool playable = false;
  bool no_longer_needed = false;
  bool last_copy = false;
};

// What `seat` knows about its hand, by slot, as far as the viewers can tell: only cards that both
// can see are counted. For the viewer's own seat, that is all that it knows.
std::vector<CardInsight> hand_insights(const Hanabi& game, const View& view, Seat seat);

// The most fireworks that the discards and the turns left still allow. The copies left, and the
// playable, needed and critical identities, are in Table.
int best_possible_score(const Hanabi& game, const Table& table);

}  // namespace kibitz::hanabi
