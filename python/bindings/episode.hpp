#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/learning/learning_aids.hpp"
#include "core/learning/observations.hpp"
#include "core/play.hpp"

// A game as a learner meets it: some seats are played for it, and some decisions are skipped.

namespace kibitz::python {

struct LearningOptions {
  std::shared_ptr<const Rules> rules;
  // By seat. The learner has those without one.
  std::vector<std::optional<Entrant>> agents;
  std::optional<Entrant> expert;
  // The reward for all of the game's progress, on top of its own rewards.
  double progress = 0;
  bool skip_forced = false;
};

// It keeps its players from game to game, since they may be processes.
class Episode {
 public:
  // Throws InputError if the game has no measure of progress and one is asked for.
  explicit Episode(const LearningOptions& options);

  // Plays on to the learner's first decision, or to the end if it has none.
  void begin(std::unique_ptr<Match> match, std::uint64_t seed);
  // For the first of `waiting()`. Once all have chosen, plays on to the learner's next decision.
  void choose(Action action);

  [[nodiscard]] const Match& match() const { return *match_; }
  // The learner's seats that must still choose. None once the game is over.
  [[nodiscard]] Seats waiting() const { return waiting_; }
  // For a seat that is waiting, if there is an expert.
  [[nodiscard]] Action expert_move(Seat seat) const { return expert_moves_.at(seat); }
  // The sum of a seat's rewards since `begin`.
  [[nodiscard]] double reward_so_far(Seat seat) const { return total(seat) - first_totals_[seat]; }

 private:
  struct Seated {
    std::unique_ptr<Player> player;
    Seats seats;
    bool is_expert;
  };

  [[nodiscard]] double total(Seat seat) const;
  bool choose_forced_moves();
  void ask(bool experts, Joint& moves);
  void play_step();
  void play_to_decision();

  const Observations* observations_;
  const LearningAids* aids_;
  double progress_;
  bool skip_forced_;
  Seats learner_;
  std::vector<Seated> seated_;
  std::unique_ptr<Match> match_;
  Seats waiting_;
  Joint chosen_{};
  Joint expert_moves_{};
  std::array<double, kMaxSeats> first_totals_{};
};

// As the game's own batch, but with options. `expert_moves` has a place for each game.
std::unique_ptr<Batch> episode_batch(const LearningOptions& options, const BatchArrays& arrays,
                                     std::int64_t* expert_moves, int threads);

}  // namespace kibitz::python
