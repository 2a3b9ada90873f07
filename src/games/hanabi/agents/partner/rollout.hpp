#pragma once

#include "games/hanabi/agents/partner/response.hpp"

namespace kibitz::hanabi {

// One imagined game: all cards, each partner's habits, and what every seat believes.
class Rollout {
 public:
  struct Result {
    int score;
    // Imagined partners make no slips, so the score alone would make spare fuses look worthless.
    // This is what the fuses burnt on the way would cost beside real ones.
    double wear;
  };

  Rollout(const Hanabi& game, Seat own_seat, const TableHabits& habits, const State& state,
          const TableBeliefs& beliefs);

  void apply(Action action);
  // The agent's seat responds to the habits, and the other seats follow theirs.
  Result finish(Rng& rng);

 private:
  const Hanabi& game_;
  Seat own_seat_;
  TableHabits habits_;
  Readings readings_{};
  // By giver, how the agent reads its hints.
  std::array<Reading, kMaxPlayers> listening_{};
  State state_;
  TableBeliefs beliefs_;
  double wear_ = 0;
};

}  // namespace kibitz::hanabi
