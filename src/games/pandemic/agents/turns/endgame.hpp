#pragma once

#include <optional>
#include <vector>

#include "games/pandemic/agents/turns/key_table.hpp"
#include "games/pandemic/agents/turns/move_tree.hpp"

namespace kibitz::pandemic {

// Exact answers about the last two turns, with no network and no sampling.
class Endgame {
 public:
  explicit Endgame(const Pandemic& game) : game_(game) {}

  // Moves that cure every disease in this turn, if there are any. The seats in `own` may play
  // Airlift and Government Grant.
  std::optional<std::vector<PlannedMove>> winning_line(const Board& board, Seats own);

  // Whether one draw is left, with every order of the cards in it equally likely.
  [[nodiscard]] bool before_last_draw(const Board& board) const;
  // For the end of a turn before the last draw: the chance to live through the infections and then
  // win, over every draw and every order of infection cards. Of the events it uses One Quiet
  // Night, and the two that help a cure. Nothing once the work allowed for one view is spent.
  std::optional<double> last_chance(const View& end, double to_beat);

 private:
  bool search(const Board& board);
  [[nodiscard]] int fewest_actions(const Board& board) const;
  [[nodiscard]] bool may_help(const Board& board, Move move) const;
  double survival(const View& end, bool epidemic, bool quiet);
  double survive_infections(const State& state, int cards);

  const Pandemic& game_;
  Seats own_;
  std::vector<PlannedMove> line_;
  KeyTable failed_;
  KeyTable survivals_;
  int work_ = 0;
};

}  // namespace kibitz::pandemic
