#pragma once

#include <algorithm>
#include <array>

#include "games/pandemic/pandemic.hpp"

namespace kibitz::pandemic {

// The chances of coming infections, from the known piles and the epidemic window. They are exact
// for the next infection step unless two epidemics fall in one draw; further on, epidemics after
// the first are left out.
struct InfectionOdds {
  static constexpr int kSteps = 4;

  InfectionOdds(const Pandemic& game, const View& view);

  // By infection step, from the next one: the chance that the city's card is turned.
  std::array<ByCity<float>, kSteps> drawn{};
  // The chance that the next epidemic comes within these steps and strikes the city.
  ByCity<float> epidemic{};
};

// How many more times the players can draw.
inline int draws_left(const Board& board) { return board.deck_size / kCardsPerDraw; }

// The outbreaks that would be as near to a loss under the default limit, which agents are fitted
// to.
inline int outbreaks_on_usual_track(const Pandemic& game, const Board& board) {
  return std::max(0, kLosingOutbreaks - (game.variant().outbreak_limit - board.outbreaks));
}

}  // namespace kibitz::pandemic
