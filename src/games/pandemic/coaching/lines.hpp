#pragma once

#include <span>
#include <vector>

#include "core/match.hpp"
#include "games/pandemic/agents/turns/move_tree.hpp"

// Lines of moves between two moments at which something hidden is shown.

namespace kibitz::pandemic {

// It leaves out the windows for events that were let go by.
using Line = std::vector<PlannedMove>;

struct ValuedLine {
  Line line;
  // Of a win.
  double chance = 0;
};

inline bool lets_window_go(Action action) {
  const Verb verb = Move(action).verb;
  return verb == Verb::kWait || verb == Verb::kWave;
}

// True just after Forecast is played, while its cards are still face down.
inline bool awaits_forecast(const Board& board) {
  return board.choice == Choice::kForecast && board.pending.empty();
}

// Whether the step between two states left all that was hidden as it was.
bool shows_no_card(const Match& before, const Match& after);

// The view as it was before anyone was asked about events.
View without_windows(const Pandemic& game, View view);

// Also keeps the infection piles in step with a Forecast. It opens no window.
void make_move(const Pandemic& game, View& view, PlannedMove move);
View after_line(const Pandemic& game, View view, std::span<const PlannedMove> line);

}  // namespace kibitz::pandemic
