#pragma once

#include <span>
#include <vector>

#include "games/hanabi/agents/partner/inference.hpp"

// How `partner` picks a move: rules of thumb rank the moves over the partners' likely habits, and
// rollouts decide among those that come close.

namespace kibitz::hanabi {

struct Candidate {
  [[nodiscard]] double mean_score() const { return scores / rollouts; }

  Action action = 0;
  // By the rules of thumb, in points behind the best move.
  double rating = 0;
  // False for a play that would stake the last fuse on more than facts, or any fuse on long odds.
  bool allowed = true;
  int rollouts = 0;
  // Sums over the rollouts.
  double scores = 0;
  double wear = 0;
};

// Every legal move, best first by the rules of thumb.
std::vector<Candidate> rate_moves(const Hanabi& game, const Inference& inference, Rng& rng);

// Plays each candidate out in the same `worlds` further worlds.
void try_moves(const Hanabi& game, const Inference& inference, std::span<Candidate> candidates,
               int worlds, Rng& rng);

// Roughly the moves in one rollout from here.
int rollout_length(const Hanabi& game, const Table& table);

// Puts candidates that have had the same worlds in order, best first.
void rank_moves(std::span<Candidate> candidates);

// Spends about `budget` imagined moves at most.
Action choose_move(const Hanabi& game, const Inference& inference, std::vector<Candidate> rated,
                   int budget, Rng& rng);

}  // namespace kibitz::hanabi
