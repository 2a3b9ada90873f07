#pragma once

#include <climits>

#include "games/pandemic/pandemic.hpp"

namespace kibitz::pandemic {

// Pandemic as a search plays it. It may stop just before the draw of some turn: evaluators allow
// for that draw themselves, so playing it out would only add noise.
class UpToHorizon {
 public:
  using State = pandemic::State;
  using View = pandemic::View;
  using Moves = Pandemic::Moves;

  explicit UpToHorizon(const Pandemic& game) : game_(&game) {}

  // A turn whose cards have been drawn does not count.
  void stop_after(int turns, const Board& root) {
    last_turn_ = root.turn + turns - (root.stage > Stage::kDraw ? 0 : 1);
  }

  [[nodiscard]] const Pandemic& game() const { return *game_; }
  [[nodiscard]] int seats() const { return game_->seats(); }
  [[nodiscard]] static int action_count() { return Pandemic::action_count(); }
  [[nodiscard]] State start(Chance& chance) const { return game_->start(chance); }
  [[nodiscard]] static View view(const State& state, Seats seats) {
    return Pandemic::view(state, seats);
  }
  [[nodiscard]] State sample(const View& view, Rng& rng) const { return game_->sample(view, rng); }
  [[nodiscard]] static double payoff(const State& state, Seat seat) {
    return Pandemic::payoff(state, seat);
  }
  void legal(const State& state, Seat seat, Moves& moves) const {
    game_->legal(state, seat, moves);
  }

  [[nodiscard]] Seats to_act(const State& state) const {
    const bool stopped = state.board.choice == Choice::kNone || state.board.turn > last_turn_;
    return stopped ? Seats() : Pandemic::to_act(state);
  }

  void apply(State& state, Action move, Chance& chance) const {
    Board& board = state.board;
    // A Forecast works on the deck, so the game itself must play it.
    if (board.turn < last_turn_ || board.stage > Stage::kDraw ||
        board.choice == Choice::kForecast || move == action(Verb::kPlay, Event::kForecast)) {
      return game_->apply(state, move, chance);
    }
    game_->act(board, move);
    game_->find_decision(board, game_->all_seats());
  }

 private:
  const Pandemic* game_;
  int last_turn_ = INT_MAX;
};

}  // namespace kibitz::pandemic
