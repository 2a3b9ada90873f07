#pragma once

#include <memory>
#include <optional>

#include "games/pandemic/agents/evaluation/pairing.hpp"
#include "games/pandemic/agents/turns/key_table.hpp"

namespace kibitz::pandemic {

// Lets a search that stops anywhere use an evaluator, which knows only the ends of turns.
class LeafJudge {
 public:
  // With `finishes`, the script plays a turn's remaining actions before a board is judged.
  // Otherwise they are given up.
  LeafJudge(const Pandemic& game, const EvaluatorMaker& make, bool finishes)
      : game_(game), evaluator_(make()), finishes_(finishes) {}

  // Call it with the root of each search.
  void look_at(const View& root);
  // Of a win, for a board that follows from the root without a card being drawn.
  float log_odds(const Board& board);
  // From 0 to 1, for any later state, which it may play on. The root is worth a half, so that
  // differences are as clear in a game that is nearly decided as in an open one.
  double value(State& state, Chance& chance);

  // Nothing unless a discard is due and no event could be played in its place. It changes the root.
  std::optional<Action> best_discard(const View& view);

 private:
  [[nodiscard]] Board finished(Board board) const;
  float evaluated(const Board& board);

  const Pandemic& game_;
  std::unique_ptr<Evaluator> evaluator_;
  bool finishes_;
  View root_;
  bool looking_at_root_ = false;
  float root_log_odds_ = 0;
  // Many lines lead to one board.
  KeyTable known_;
};

// The parameter that sets `finishes`.
inline OptionSpec finish_option() {
  return OptionSpec::flag("finish", true,
                          "With eval, the script finishes a turn before it is judged");
}

}  // namespace kibitz::pandemic
