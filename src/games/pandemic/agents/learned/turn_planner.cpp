#include "games/pandemic/agents/learned/turn_planner.hpp"

#include <algorithm>

#include "games/pandemic/agents/turns/endgame.hpp"

namespace kibitz::pandemic {
namespace {

// Wide enough to find nearly every end of the last turn but one.
constexpr int kEndgameWidth = 1000;
// For the rest of a turn after a move that the plan does not start with.
constexpr int kSidelineWidth = 16;

// The events in play or to come that the exact endgame does not use against infections.
bool could_do_better(const Pandemic& game, const Board& board) {
  Events events = board.undrawn_events;
  for (const Seat seat : game.all_seats()) events |= board.events_held(seat);
  return events.contains(Event::kForecast) || events.contains(Event::kResilientPopulation);
}

bool starts_with(const std::vector<Advice>& advice, Action move) {
  return std::ranges::any_of(advice, [&](const Advice& given) { return given.line[0] == move; });
}

}  // namespace

TurnPlanner::TurnPlanner(const Pandemic& game, const TurnPlannerOptions& planner_options)
    : game_(game),
      planner_options_(planner_options),
      search_(game, *planner_options.network, planner_options.search_options),
      after_draw_(game, *planner_options.network, planner_options.search_options),
      lookahead_(game, *planner_options.network, planner_options.lookahead,
                 planner_options.search_options) {}

View TurnPlanner::as_known(View view) const {
  if (planner_options_.knows_piles || view.board.choice == Choice::kForecast) return view;
  Cities deck;
  for (const Cities pile : std::exchange(view.piles, {}).from_bottom) deck |= pile;
  view.piles.push(deck);
  return view;
}

Action TurnPlanner::act(const View& view, const State* decks, Rng& rng) {
  const Board& board = view.board;
  if (AfterDraw::covers(board)) return after_draw_.decide(as_known(view), rng);
  if (board.choice == Choice::kWindow && !own_.contains(board.current)) return action(Verb::kWave);
  if (const std::optional<Action> move = plan_.next(board)) return *move;
  const auto plan_with = [&](Seats seats) {
    const Candidate best = plan_turn(as_known(view), seats, decks, rng).front();
    plan_ = Plan(game_, board, best.line);
    chance_ = best.chance;
    return plan_.next(board);
  };
  if (const std::optional<Action> move = plan_with(own_)) return *move;
  // The plan starts with another seat's event, but that seat's window has gone by.
  return plan_with(Seats::of(board.decider)).value();
}

std::vector<Candidate> TurnPlanner::plan_turn(const View& view, Seats seats, const State* decks,
                                              Rng& rng) {
  const LookaheadOptions& lookahead = planner_options_.lookahead;
  if (lookahead.playouts > 0 && lookahead.depth > 0 && seats.contains(view.board.current)) {
    const Seats playing = planner_options_.search_options.plays_events ? seats : Seats();
    if (auto line = Endgame(game_).winning_line(view.board, playing)) {
      return {{view.board, std::move(*line), 1}};
    }
    if (decks == nullptr) {
      if (std::vector<Candidate> solved = solve_endgame(view, seats); !solved.empty())
        return solved;
    }
  }
  std::vector<Candidate> candidates = shortlist(search_, search_.run(view, seats),
                                                lookahead.playouts > 0 ? lookahead.candidates : 1);
  lookahead_.rank(candidates, view, decks, rng);
  return candidates;
}

// Empty if the exact answer is out of reach, or is that nothing wins.
std::vector<Candidate> TurnPlanner::solve_endgame(const View& view, Seats seats) {
  Endgame endgame(game_);
  if (!endgame.before_last_draw(view.board)) return {};
  SearchOptions search_options = planner_options_.search_options;
  search_options.width = std::max(search_options.width, kEndgameWidth);
  ValueSearch search(game_, *planner_options_.network, search_options);
  std::vector<Candidate> best;
  double to_beat = 0;
  for (const ValueSearch::End end : search.run(view, seats)) {
    const View after{search.board(end), view.piles};
    const std::optional<double> chance = endgame.last_chance(after, to_beat);
    if (!chance) return {};
    if (*chance <= to_beat) continue;
    to_beat = *chance;
    best = {{after.board, search.line(end), to_beat}};
    if (to_beat == 1) return best;
  }
  if (could_do_better(game_, view.board)) return {};
  return best;
}

std::vector<Advice> TurnPlanner::advise(const View& view, const State* decks, Rng& rng) {
  const Board& board = view.board;
  if (AfterDraw::covers(board)) return advise_after_draw(as_known(view), rng);
  std::vector<Advice> advice;
  const auto add = [&](const std::vector<PlannedMove>& line, std::optional<double> chance) {
    if (starts_with(advice, line[0].action)) return;
    advice.push_back(in_words(game_, board, line));
    advice.back().value = chance;
  };
  plan_ = {};
  if (board.choice == Choice::kWindow) {
    const Action chosen = act(view, decks, rng);
    const auto chance = own_.contains(board.current) ? std::optional(chance_) : std::nullopt;
    for (const Action move : {chosen, action(Verb::kWait), action(Verb::kWave)}) {
      add({{board.decider, move}}, chance);
    }
    return advice;
  }
  for (const Seats seats : {own_, Seats::of(board.decider)}) {
    for (const Candidate& candidate : plan_turn(as_known(view), seats, decks, rng)) {
      if (candidate.line[0].seat == board.decider) add(candidate.line, candidate.chance);
    }
    if (!advice.empty()) break;
  }
  add_other_moves(as_known(view), advice);
  return advice;
}

// The network alone judges these. It is asked about the best move too, and its difference from that
// move's tested chance is applied to them all.
void TurnPlanner::add_other_moves(const View& view, std::vector<Advice>& advice) {
  const Board& board = view.board;
  SearchOptions search_options = planner_options_.search_options;
  search_options.width = std::min(search_options.width, kSidelineWidth);
  ValueSearch search(game_, *planner_options_.network, search_options);
  const auto after = [&](Action move) {
    View next = view;
    std::vector<PlannedMove> line = {{board.decider, move}};
    follow(game_, next.board, line[0]);
    double chance = 1;
    if (!next.board.over()) {
      const ValueSearch::End end = search.run(next, own_).front();
      std::ranges::copy(search.line(end), std::back_inserter(line));
      chance = chance_from_log_odds(end.score);
    }
    Advice found = in_words(game_, board, line);
    found.value = chance;
    return found;
  };
  const double best = advice[0].value.value_or(0);
  const double shift = best - after(advice[0].line[0]).value.value_or(0);
  Pandemic::Moves moves;
  game_.legal(board, moves);
  for (const Action move : moves) {
    if (starts_with(advice, move) || changes_odds(Move(move))) continue;
    advice.push_back(after(move));
    advice.back().value = std::clamp(advice.back().value.value_or(0) + shift, 0.0, best);
  }
  std::ranges::stable_sort(advice, std::greater(), &Advice::value);
}

std::vector<Advice> TurnPlanner::advise_after_draw(const View& view, Rng& rng) {
  const Action chosen = after_draw_.decide(view, rng);
  const std::uint64_t seed = rng.next();
  std::vector<Advice> advice;
  const auto add = [&](Action move) {
    advice.push_back(in_words(game_, view.board, {{view.board.decider, move}}));
    if (const std::optional<double> chance = after_draw_.chance_of_move(view, move, seed)) {
      advice.back().value = std::min(*chance, advice[0].value.value_or(1));
    }
  };
  add(chosen);
  Pandemic::Moves moves;
  game_.legal(view.board, moves);
  for (const Action move : moves) {
    if (move != chosen) add(move);
  }
  std::ranges::stable_sort(advice, std::greater(), &Advice::value);
  return advice;
}

}  // namespace kibitz::pandemic
