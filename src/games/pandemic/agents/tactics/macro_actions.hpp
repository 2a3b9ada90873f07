#pragma once

#include <span>

#include "games/pandemic/agents/tactics/horizon.hpp"

// Macro-actions, after Sfikas and Liapis: a macro-action is a route with a purpose. Searching
// macro-actions sees much further than searching single moves. Discards and events are left to the
// script.

namespace kibitz::pandemic {

enum class Purpose : std::uint8_t { kScript, kCure, kTreat, kShare, kBuild, kGo };

constexpr Action macro(Purpose purpose, City city = {}) {
  return static_cast<Action>(static_cast<int>(purpose) * kMaxCities + static_cast<int>(city));
}
constexpr Purpose purpose_of(Action macro) { return static_cast<Purpose>(macro / kMaxCities); }

// Pandemic as a game whose moves are macro-actions. One ends when it is done or the turn is over.
class MacroActions : public UpToHorizon {
 public:
  struct Step {
    Action move;
    bool last;
  };

  using UpToHorizon::UpToHorizon;

  [[nodiscard]] static int action_count() { return macro(Purpose::kGo) + kMaxCities; }
  // Adds trips with nothing to do at their end, for an evaluator that knows where a pawn should
  // stand.
  void offer_trips() { trips_ = true; }
  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): searches bind at compile time.
  // In the order of their purposes. The script's own next move is always among them.
  void legal(const State& state, Seat seat, Moves& macros) const;
  void apply(State& state, Action macro, Chance& chance) const;
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

  [[nodiscard]] Step step(const Board& board, std::span<const Action> legal, Action macro) const;

 private:
  bool trips_ = false;
};

// Turns an agent's macro-actions into the game's own moves.
class MacroRunner {
 public:
  explicit MacroRunner(const Pandemic& game) : macros_(game) {}

  [[nodiscard]] MacroActions& macros() { return macros_; }

  // Calls `choose` when it needs a new macro-action.
  template <class Choose>
  Action act(const Board& board, std::span<const Action> legal, Choose choose) {
    if (board.choice != Choice::kAction)
      return macros_.step(board, legal, macro(Purpose::kScript)).move;
    if (turn_ != board.turn) macro_ = choose();
    const MacroActions::Step step = macros_.step(board, legal, macro_);
    turn_ = step.last ? 0 : board.turn;
    return step.move;
  }

 private:
  MacroActions macros_;
  Action macro_ = 0;
  // The turn in which the macro-action is under way, or 0.
  int turn_ = 0;
};

}  // namespace kibitz::pandemic
