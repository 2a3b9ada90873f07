#include "games/pandemic/coaching/lines.hpp"

#include <algorithm>

namespace kibitz::pandemic {

bool shows_no_card(const Match& before, const Match& after) {
  const State& was = state_of<Pandemic>(before);
  const State& is = state_of<Pandemic>(after);
  const bool forecast_begun =
      is.board.choice == Choice::kForecast && was.board.choice != Choice::kForecast;
  return !is.board.over() && !forecast_begun && is.board.deck_size == was.board.deck_size &&
         is.infection_size == was.infection_size && is.board.epidemics == was.board.epidemics &&
         before.draws_made() == after.draws_made();
}

View without_windows(const Pandemic& game, View view) {
  Board& board = view.board;
  board.waited = board.waved = {};
  if (board.choice == Choice::kWindow) {
    board.choice = Choice::kNone;
    board.decider = board.current;
    game.find_decision(board, {});
  }
  return view;
}

void make_move(const Pandemic& game, View& view, PlannedMove planned) {
  Board& board = view.board;
  const Move move(planned.action);
  if (move.verb != Verb::kNext) return follow(game, board, planned);
  // The card becomes a pile of its own, between those already placed and the rest.
  Piles& piles = view.piles;
  const auto above = piles.from_bottom.begin() + (piles.count - board.forecast_placed);
  std::prev(above)->erase(move.as<City>());
  piles.push(Cities::of(move.as<City>()));
  const auto end = piles.from_bottom.begin() + piles.count;
  std::rotate(above, std::prev(end), end);
  game.act(board, planned.action);
  if (board.pending.size() > 1) return;
  board.pending = {};
  board.forecast_placed = 0;
  board.choice = Choice::kNone;
  game.find_decision(board, {});
}

View after_line(const Pandemic& game, View view, std::span<const PlannedMove> line) {
  for (const PlannedMove move : line) make_move(game, view, move);
  return view;
}

}  // namespace kibitz::pandemic
