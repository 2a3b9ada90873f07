#include "games/pandemic/agents/plan.hpp"

#include <algorithm>
#include <span>

namespace kibitz::pandemic {

Plan::Plan(const Pandemic& game, const Board& root, const std::vector<PlannedMove>& line)
    : line_(line), keys_{position_key(root)} {
  Board board = root;
  for (const PlannedMove move : line) {
    follow(game, board, move);
    keys_.push_back(position_key(board));
  }
}

std::optional<Action> Plan::next(const Board& board) const {
  const auto found = std::ranges::find(keys_, position_key(board));
  if (found == keys_.end()) return {};
  const auto rest = std::span(line_).subspan(found - keys_.begin());
  if (!rest.empty() && rest.front().seat == board.decider) return rest.front().action;
  if (board.choice != Choice::kWindow) return {};
  const bool needed_later = std::ranges::count(rest, board.decider, &PlannedMove::seat) > 0;
  return action(needed_later ? Verb::kWait : Verb::kWave);
}

}  // namespace kibitz::pandemic
