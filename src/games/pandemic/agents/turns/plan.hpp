#pragma once

#include <optional>
#include <vector>

#include "core/player.hpp"
#include "games/pandemic/agents/turns/move_tree.hpp"

namespace kibitz::pandemic {

// A line of moves, played out one decision at a time through the windows that open on the way.
class Plan {
 public:
  Plan() = default;

  Plan(const Pandemic& game, const Board& root, const std::vector<PlannedMove>& line);

  // The decider's move. Nothing if the board has left the line, as when a partner did otherwise.
  [[nodiscard]] std::optional<Action> next(const Board& board) const;

 private:
  std::vector<PlannedMove> line_;
  // The position before each move, and after the last.
  std::vector<std::uint64_t> keys_;
};

// A line as advice, with a sentence for each move as its reason.
Advice in_words(const Pandemic& game, Board board, const std::vector<PlannedMove>& line);

}  // namespace kibitz::pandemic
