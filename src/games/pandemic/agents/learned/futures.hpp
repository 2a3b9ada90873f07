#pragma once

#include <cstdint>

#include "games/pandemic/pandemic.hpp"

namespace kibitz::pandemic {

// An order of both decks, and the luck of the shuffles still to come.
struct Future {
  State state;
  std::uint64_t seed = 0;

  // The same decks under a board that has drawn the same cards.
  [[nodiscard]] State under(const Board& board) const {
    State world = state;
    world.board = board;
    return world;
  }
};

// Futures that agree with a view. Each alone is a fair sample, and together they cover the next
// draws more evenly than independent ones would, so their mean needs fewer of them.
class Futures {
 public:
  Futures(const Pandemic& game, const View& view, std::uint64_t seed);

  const Future& next();

 private:
  void turn_piles();
  void deal_player_deck();

  const Pandemic& game_;
  View view_;
  Rng rng_;
  Future future_;
  int count_ = 0;
  // From 0 to 1: where in its window the next epidemic lies.
  double epidemic_place_;
  FixedList<Card, kMaxCities + kEventCount> cards_;
  std::size_t cards_turned_ = 0;
};

// What a rule of thumb has the decider discard.
Action plain_discard(const Pandemic& game, const Board& board);

// Goes on from the end of a turn's actions to the first decision after the draw.
void draw_cards(const Pandemic& game, State& state, Chance& chance);

// Goes on from any point after a turn's actions to the start of the next turn, with no event played
// and with discards chosen by a rule of thumb.
void coast(const Pandemic& game, State& state, Chance& chance);

// The chance of a win at the start of the next turn, after coasting there.
template <class Judge>
double coasting_chance(const Pandemic& game, Judge& judge, State state, Chance chance) {
  coast(game, state, chance);
  return judge.at_turn_start(state)[0];
}

}  // namespace kibitz::pandemic
