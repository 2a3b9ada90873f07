#pragma once

#include <array>

#include "games/pandemic/agents/learned/describer.hpp"
#include "games/pandemic/agents/learned/network.hpp"

namespace kibitz::pandemic {

// The chances of a win and of each loss, in the order of Ending.
using Prospects = std::array<float, Network::kOutputs>;

float chance_from_log_odds(float log_odds);

// Runs the network on boards that follow from one view without a card being drawn. The sums for
// the setting and for unchanged cubes are kept from board to board.
class Appraiser {
 public:
  // The score of a finished game, beyond any other.
  static constexpr float kCertain = 30;

  Appraiser(const Pandemic& game, const Network& network)
      : game_(game), network_(network), describer_(game) {}

  void look_at(const View& view, Moment moment);
  // The log-odds of a win.
  float score(const Board& board);
  Prospects prospects(const Board& board);
  // For a game that is over or at the start of a turn. It changes the view.
  Prospects at_turn_start(const State& state);

 private:
  using Hidden = Network::Hidden;
  struct Sink;

  void run(const Board& board);
  [[nodiscard]] float output(int ending) const;

  const Pandemic& game_;
  const Network& network_;
  Describer describer_;
  std::array<Hidden, kPartKinds> setting_{};
  ByColor<Hidden> cubes_{};
  std::array<Hidden, kPartKinds> pools_{};
  std::array<float, Network::kSecond> second_{};
};

}  // namespace kibitz::pandemic
