#include "games/pandemic/agents/turns/plan.hpp"

#include <algorithm>
#include <span>

#include "games/pandemic/text/narration.hpp"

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

Advice in_words(const Pandemic& game, Board board, const std::vector<PlannedMove>& line) {
  Advice advice;
  for (const PlannedMove move : line) {
    board.decider = move.seat;
    const std::string sentence = describe_move(game, board, move.action);
    advice.reason += (advice.reason.empty() || sentence.empty() ? "" : " ") + sentence;
    advice.line.push_back(move.action);
    follow(game, board, move);
  }
  return advice;
}

}  // namespace kibitz::pandemic
