#pragma once

#include <vector>

#include "games/pandemic/agents/learned/lookahead.hpp"
#include "games/pandemic/training/example.hpp"

namespace kibitz::pandemic {

// Plays on from the best few ends of a turn, over the same futures. Most of a target's noise is
// then shared by all of them, and what is left says how they differ.
class SiblingSampler {
 public:
  SiblingSampler(const Pandemic& game, const Network& network);

  // Adds the ends as one group, and the starts of the next turn in one future as another.
  void sample(const View& view, Rng& rng, std::vector<Siblings>& groups);

 private:
  // Adds to each end's target what playing the next turn finds beyond the network's first look.
  Siblings play_next_turn(const std::vector<Candidate>& candidates, const Future& future,
                          Siblings& ends);
  float chance_under(const Future& future, const Board& end);

  const Pandemic& game_;
  ValueSearch search_;
  QuickTurn next_turn_;
  AfterDraw after_draw_;
  NetworkEvaluator evaluator_;
  InputEncoder encoder_;
};

}  // namespace kibitz::pandemic
