#include <algorithm>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "games/pandemic/coaching/coaching.hpp"
#include "games/pandemic/coaching/plan_facts.hpp"
#include "games/pandemic/coaching/plan_search.hpp"

namespace kibitz::pandemic {
namespace {

// The asker's lines that can still be played, given the windows that have gone by.
std::vector<ValuedLine> open_lines(PlanSearch& search, const Pandemic& game, const View& view,
                                   Asker asker) {
  const Board& board = view.board;
  const View start = without_windows(game, view);
  // A seat that has waved its windows by is not asked again.
  const Seats holders = asker.seats - board.waved;
  std::vector<ValuedLine> lines = search.lines(start, holders);
  if (asker.may_go_back) return lines;
  const auto too_late = [&](const ValuedLine& valued) {
    return !valued.line.empty() && board.waited.contains(valued.line[0].seat);
  };
  if (!too_late(lines[0])) {
    std::erase_if(lines, too_late);
    return lines;
  }
  lines = search.lines(start, holders - board.waited);
  if (board.stage != Stage::kActions) return lines;
  // The windows open again after the next action.
  std::vector<ValuedLine> later = search.lines_after_own_move(start, holders);
  if (later[0].chance > lines[0].chance) lines = std::move(later);
  return lines;
}

std::vector<TurnPlan> advised_plans(const Match& world, Asker asker) {
  const auto& game = game_of<Pandemic>(world.rules());
  const View view = Pandemic::view(state_of<Pandemic>(world));
  PlanSearch search(game);
  std::vector<TurnPlan> plans;
  for (const ValuedLine& line : open_lines(search, game, view, asker))
    plans.push_back(explained(game, without_windows(game, view), line));
  return plans;
}

std::vector<Action> moves_of_plan(const Match& world, const TurnPlan& plan) {
  if (plan.steps.empty()) return {action(Verb::kWave)};
  const std::unique_ptr<Match> match = world.clone();
  std::vector<Action> moves;
  const auto play = [&](Action move) {
    moves.push_back(move);
    match->apply(move);
  };
  for (const PlanStep& step : plan.steps) {
    while (match->to_act().first() != step.seat) play(action(Verb::kWait));
    play(step.action);
  }
  return moves;
}

// Windows open for the asker's seats only, so that they can try their events as in the game.
TriedLine try_own_line(const Match& world, Asker asker, std::span<const Action> moves, bool judge,
                       Json& view_json) {
  const auto& game = game_of<Pandemic>(world.rules());
  const View now = Pandemic::view(state_of<Pandemic>(world));
  const View start = without_windows(game, now);
  View view = start;
  const auto may_go_on = [&] {
    return !awaits_forecast(view.board) && !view.board.over() &&
           game.find_decision(view.board, asker.seats);
  };
  Pandemic::Moves legal;
  Line line;
  for (const Action move : moves) {
    legal.resize(0);
    if (may_go_on()) game.legal(view.board, legal);
    if (std::ranges::count(legal, move) == 0)
      throw InputError(in_quotes(game.move_text(move)) + " is not a legal move there");
    const PlannedMove planned{view.board.decider, move};
    if (!lets_window_go(move)) line.push_back(planned);
    make_move(game, view, planned);
  }
  legal.resize(0);
  if (may_go_on()) game.legal(view.board, legal);
  view_json = game.view_json(view);
  TriedLine tried{game.view_text(view), view.board.decider, {legal.begin(), legal.end()}};
  if (!judge && !legal.empty()) return tried;

  PlanSearch search(game);
  // What a Forecast before the draw would show cannot be known, so the turn is judged without it.
  if (awaits_forecast(view.board) && view.board.stage <= Stage::kDraw) line.pop_back();
  const View reached = after_line(game, start, line);
  if (reached.board.choice != Choice::kNone && !reached.board.over() &&
      !awaits_forecast(reached.board)) {
    const Line finish = search.lines(reached, asker.seats)[0].line;
    line.insert(line.end(), finish.begin(), finish.end());
  }
  const Line advised = open_lines(search, game, now, asker)[0].line;
  Comparison found = search.judge().compare(start, advised, line);
  if (found.gap() < 0) {
    const Comparison reversed = search.judge().compare(start, line, advised);
    tried.differs = reversed.first_is_better();
    found = {reversed.second, reversed.first};
  } else {
    tried.differs = found.first_is_better();
  }
  tried.own = explained(game, start, {line, found.second});
  tried.advised = explained(game, start, {advised, found.first});
  return tried;
}

}  // namespace

TurnAdviser turn_adviser() { return {advised_plans, moves_of_plan, try_own_line}; }

}  // namespace kibitz::pandemic
