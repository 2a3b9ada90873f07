#pragma once

#include <span>

#include "games/hanabi/agents/habits/reading.hpp"

// How likely a partner's move is under each habit.

namespace kibitz::hanabi {

// Cards in hands, by order.
using Orders = BitSet<int>;

// The chance of the mover's choice, as far as it depends on how the mover reads hints and discards.
// `unseen` is what the mover cannot see, as far as the observer knows.
std::array<double, kDiscardings> reading_chances(const Hanabi& game, const Reading& reading,
                                                 const State& state, const TableBeliefs& beliefs,
                                                 const Copies& unseen, const Move& move);

// Whether the move is a misplay of a card that a player of the H-Group would not have thought
// playable. `beliefs` are such a player's.
bool is_blunder(const State& state, const TableBeliefs& beliefs, const Copies& unseen,
                const Move& move);

// The focus of the latest hint to the observer, as long as a partner has yet to answer it.
struct OpenCall {
  int order = kNoSlot;
  // When the hint was given.
  Cards playable;
};

// A move by a partner, kept so that it can be weighed against guesses of the cards that it saw.
class GivingEvidence {
 public:
  // `known` has kHidden for the cards that the observer still holds.
  GivingEvidence(const Hanabi& game, const State& state, const Deck& known,
                 std::span<const TableBeliefs> by_reading, Action action, OpenCall call);

  [[nodiscard]] Seat seat() const { return seat_; }
  // The cards that the mover saw and the observer still has not.
  [[nodiscard]] Orders hidden() const { return hidden_; }
  // The chance of the move, if the mover gives hints in that style and saw those cards.
  [[nodiscard]] double chance(std::size_t style, const Deck& cards) const;

 private:
  // The turn as a giver of one style sees it.
  struct Viewpoint {
    // Needs no further hint.
    Orders told;
    // What the hint asks for, and the card that it may save.
    Orders asked;
    int saved = kNoSlot;
    Cards savable;
    // The next seat's card that is in danger, and whether that seat has a play to make first.
    int endangered = kNoSlot;
    bool next_plays = false;
    bool proves = false;
    bool stalls = false;
  };

  void add_viewpoint(const Hanabi& game, const State& state, const Giving& giving,
                     const TableBeliefs& beliefs, Viewpoint& viewpoint) const;
  [[nodiscard]] static Orders among(Cards identities, Orders orders, const Deck& cards);
  [[nodiscard]] double focus_chance(const Giving& giving, const Viewpoint& viewpoint,
                                    Orders playable, int wanted) const;
  [[nodiscard]] double wary_chance(const Viewpoint& viewpoint, Orders playable,
                                   const Deck& cards) const;
  [[nodiscard]] double touch_chance(const Giving& giving, const Deck& cards) const;
  [[nodiscard]] double answer_chance(const Deck& cards) const;
  [[nodiscard]] double style_chance(std::size_t style, const Deck& cards) const;
  [[nodiscard]] double delay_chance(const Giving& giving, const Viewpoint& viewpoint,
                                    const Deck& cards) const;

  Seat seat_;
  Move move_;
  Situation now_;
  bool had_token_;
  bool had_useless_;
  bool two_players_;
  OpenCall call_;
  // The mover's newest untouched card if it is playable, and whether the move plays it.
  Card answer_ = kHidden;
  bool answers_ = false;
  // In the other hands: all cards, those that the observer has not seen, and seen playable ones.
  Orders others_;
  Orders hidden_;
  Orders seen_playable_;
  // In the other hands before the move: touched by a hint, and those that a finesse may ask for.
  Orders touched_before_;
  Orders finesse_places_;
  // The one of those that is the next seat's, if a hint went to a later seat.
  Orders bluff_place_;
  // Of a hint: the cards that it touched, those of which it told what a speller would tell next,
  // and whether it showed a card to be useless.
  Orders touched_;
  Orders spelt_;
  bool shows_useless_ = false;
  // One over the number of hints that there are to choose from, roughly.
  double any_hint_;
  std::array<Viewpoint, kGivings.size()> viewpoints_{};
};

}  // namespace kibitz::hanabi
