#pragma once

#include <span>

#include "games/pandemic/pandemic.hpp"

// Macro-actions, after Sfikas and Liapis: an errand is a route with a purpose. Searching errands
// sees much further than searching single moves. Discards and events are left to the script.

namespace kibitz::pandemic {

enum class Purpose : std::uint8_t { kScript, kCure, kTreat, kShare, kBuild };

constexpr Action errand(Purpose purpose, City city = {}) {
  return static_cast<Action>(static_cast<int>(purpose) * kMaxCities + static_cast<int>(city));
}
constexpr Purpose purpose_of(Action errand) { return static_cast<Purpose>(errand / kMaxCities); }

// Pandemic as a game whose moves are errands. One ends when it is done or the turn is over.
class Errands {
 public:
  using State = pandemic::State;
  using View = pandemic::View;
  using Moves = Pandemic::Moves;

  struct Step {
    Action move;
    bool last;
  };

  explicit Errands(const Pandemic& game) : game_(&game) {}

  [[nodiscard]] const Pandemic& game() const { return *game_; }
  [[nodiscard]] int seats() const { return game_->seats(); }
  [[nodiscard]] static int action_count() { return errand(Purpose::kBuild) + kMaxCities; }
  [[nodiscard]] State start(Chance& chance) const { return game_->start(chance); }
  [[nodiscard]] static Seats to_act(const State& state) { return Pandemic::to_act(state); }
  [[nodiscard]] static View view(const State& state, Seats seats) {
    return Pandemic::view(state, seats);
  }
  [[nodiscard]] State sample(const View& view, Rng& rng) const { return game_->sample(view, rng); }
  [[nodiscard]] static double payoff(const State& state, Seat seat) {
    return Pandemic::payoff(state, seat);
  }
  // In the order of their purposes. The script's own next move is always among them.
  void legal(const State& state, Seat seat, Moves& errands) const;
  void apply(State& state, Action errand, Chance& chance) const;

  [[nodiscard]] Step step(const Board& board, std::span<const Action> legal, Action errand) const;

 private:
  const Pandemic* game_;
};

// Turns an agent's errands into the game's own moves.
class ErrandRunner {
 public:
  explicit ErrandRunner(const Pandemic& game) : errands_(game) {}

  [[nodiscard]] const Errands& errands() const { return errands_; }

  // Calls `choose` when it needs a new errand.
  template <class Choose>
  Action act(const Board& board, std::span<const Action> legal, Choose choose) {
    if (board.choice != Choice::kAction)
      return errands_.step(board, legal, errand(Purpose::kScript)).move;
    if (turn_ != board.turn) errand_ = choose();
    const Errands::Step step = errands_.step(board, legal, errand_);
    turn_ = step.last ? 0 : board.turn;
    return step.move;
  }

 private:
  Errands errands_;
  Action errand_ = 0;
  // The turn in which the errand is under way, or 0.
  int turn_ = 0;
};

}  // namespace kibitz::pandemic
