#include "games/pandemic/coaching/plan_search.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

#include "games/pandemic/agents/turns/endgame.hpp"
#include "games/pandemic/rules/infection_odds.hpp"

namespace kibitz::pandemic {
namespace {

constexpr std::size_t kMostLines = 4;
constexpr SearchOptions kAdviceSearch{.width = 400, .futures = 96};
// Chances that differ by less than this, in log-odds, count as equal.
constexpr double kEqualLogOdds = 0.015;
// In the last turn but one, so many of the simplest ends are solved in search of an equal one.
constexpr std::size_t kEndsSolved = 40;

int cards_held(const Pandemic& game, const Board& board) {
  int cards = board.stored_event.size();
  for (const Seat seat : game.all_seats()) cards += board.hand_size(seat);
  return cards;
}

// Less is simpler. Among equals, an action that takes a cube off is not wasted, and a pass is.
auto complexity(const Pandemic& game, const Candidate& end) {
  return std::tuple(-end.board.cured.size(), -cards_held(game, end.board), end.board.cubes(),
                    end.line.size());
}

// True if `one` is the same board but for more cards in hand and fewer cubes.
bool is_no_worse(const Board& one, const Board& other) {
  if (one.pawns != other.pawns || one.stations != other.stations || one.cured != other.cured ||
      (other.stored_event - one.stored_event).any()) {
    return false;
  }
  for (Seat seat = 0; seat < kMaxPlayers; ++seat) {
    if ((other.hands[seat] - one.hands[seat]).any()) return false;
    if ((other.events[seat] - one.events[seat]).any()) return false;
  }
  for (const Color color : Colors::below(kMaxColors)) {
    for (int level = 0; level < kMaxCubesInCity; ++level) {
      if ((one.diseases[color].at_least[level] - other.diseases[color].at_least[level]).any())
        return false;
    }
  }
  return true;
}

bool line_wins(const Pandemic& game, Board board, const Line& line) {
  for (const PlannedMove move : line) {
    if (board.over()) return false;
    // An event may interrupt anything but another move or another seat's discard.
    if (Move(move.action).plays_event() && board.choice < Choice::kDiscard) {
      board.choice = Choice::kWindow;
      board.decider = move.seat;
    }
    Pandemic::Moves legal;
    game.legal(board, legal);
    if (board.decider != move.seat || !legal.contains(move.action)) return false;
    follow(game, board, move);
  }
  return board.over();
}

// The search takes the first win that it finds, which may have an event to spare.
Line without_idle_events(const Pandemic& game, const Board& board, Line line) {
  for (std::size_t first = line.size(); first-- > 0;) {
    if (!Move(line[first].action).plays_event()) continue;
    Line shorter = line;
    const auto event = shorter.begin() + static_cast<std::ptrdiff_t>(first);
    shorter.erase(event, event + (Move(event[2].action).verb == Verb::kClose ? 3 : 2));
    if (line_wins(game, board, shorter)) line = std::move(shorter);
  }
  return line;
}

// Two lines that differ only in where they leave the pawns are one idea.
std::uint64_t idea_key(Board board) {
  board.pawns = {};
  return position_key(board);
}

}  // namespace

PlanSearch::PlanSearch(const Pandemic& game)
    : game_(game),
      options_{{std::shared_ptr<void>(), &Network::shipped()},
               kAdviceSearch,
               {.playouts = playouts_for_a_second(game)}},
      planner_(game, options_),
      search_(game, *options_.network, kAdviceSearch),
      after_draw_(game, *options_.network, kAdviceSearch),
      judge_(game) {}

std::vector<ValuedLine> PlanSearch::lines(const View& view, Seats holders) {
  const Board& board = view.board;
  Rng rng(position_key(board));
  if (board.stage > Stage::kDraw) return card_lines(view, holders, rng);
  // Before the draw, the choices of a Forecast or of Resilient Population lead into the turn.
  Line lead;
  View rest = view;
  while (AfterDraw::covers(rest.board)) {
    lead.push_back({rest.board.decider, after_draw_.decide(rest, rng)});
    make_move(game_, rest, lead.back());
  }
  if (board.stage == Stage::kActions) holders.insert(board.current);
  std::vector<ValuedLine> found = action_lines(rest, holders, rng);
  for (ValuedLine& each : found) each.line.insert(each.line.begin(), lead.begin(), lead.end());
  return found;
}

std::vector<ValuedLine> PlanSearch::lines_after_own_move(const View& view, Seats holders) {
  const Seat seat = view.board.current;
  holders.insert(seat);
  ValueSearch narrow(game_, *options_.network, {});
  Pandemic::Moves moves;
  game_.legal(view.board, moves);
  std::pair<float, PlannedMove> best{-HUGE_VALF, {}};
  for (const Action action : moves) {
    const PlannedMove first{seat, action};
    if (changes_odds(Move(action))) continue;
    const View next = after_line(game_, view, {&first, 1});
    if (next.board.over()) return {{{first}, 1}};
    const float score = Endgame(game_).winning_line(next.board, holders)
                            ? HUGE_VALF
                            : narrow.run(next, holders).front().score;
    if (score > best.first) best = {score, first};
  }
  std::vector<ValuedLine> found = lines(after_line(game_, view, {&best.second, 1}), holders);
  for (ValuedLine& each : found) each.line.insert(each.line.begin(), best.second);
  return found;
}

double PlanSearch::quick_chance(const View& view) {
  return chance_from_log_odds(search_.run(view, game_.all_seats()).front().score);
}

// The simplest first.
std::vector<Candidate> PlanSearch::ends_of_turn(const View& view, Seats holders) {
  std::vector<Candidate> ends;
  for (const ValueSearch::End end : search_.run(view, holders))
    ends.push_back({search_.board(end), search_.line(end), chance_from_log_odds(end.score)});
  std::ranges::stable_sort(ends, {}, [&](const Candidate& end) { return complexity(game_, end); });
  return ends;
}

std::vector<ValuedLine> PlanSearch::action_lines(const View& view, Seats holders, Rng& rng) {
  std::vector<Candidate> tested = planner_.plan_turn(view, holders, nullptr, rng);
  if (after_line(game_, view, tested[0].line).board.over())
    return {{shortest_win(view.board, holders, tested[0].line), 1}};
  const std::vector<Candidate> ends = ends_of_turn(view, holders);
  if (draws_left(view.board) == 0) return {{ends[0].line, 0}};

  // 1. Of the ends that are as good as the best, take the simplest.
  const double best = tested[0].chance;
  if (const std::optional<double> solved = judge_.exact({tested[0].board, view.piles})) {
    const auto simplest = std::span(ends).first(std::min(ends.size(), kEndsSolved));
    const auto equal = std::ranges::find_if(simplest, [&](const Candidate& end) {
      return complexity(game_, end) < complexity(game_, tested[0]) &&
             judge_.exact({end.board, view.piles}) >= solved;
    });
    return {{equal == simplest.end() ? tested[0].line : equal->line, *solved}};
  }
  const double least = best - kEqualLogOdds * best * (1 - best);
  const auto equals_end = std::ranges::find_if(
      tested.begin() + 1, tested.end(), [&](const Candidate& end) { return end.chance <= least; });
  const auto simplest = std::ranges::min_element(
      tested.begin(), equals_end, {}, [&](const Candidate& end) { return complexity(game_, end); });
  std::rotate(tested.begin(), simplest, simplest + 1);

  // 2. Give each different idea by the way that spends least.
  std::vector<ValuedLine> found;
  std::vector<std::uint64_t> ideas;
  for (const Candidate& candidate : tested) {
    const auto thrifty = std::ranges::find_if(
        ends, [&](const Candidate& end) { return is_no_worse(end.board, candidate.board); });
    const Candidate& end = thrifty == ends.end() ? candidate : *thrifty;
    if (std::ranges::count(ideas, idea_key(end.board)) > 0) continue;
    ideas.push_back(idea_key(end.board));
    found.push_back({end.line, found.empty() ? best : candidate.chance});
    if (found.size() == kMostLines) break;
  }
  return found;
}

Line PlanSearch::shortest_win(const Board& board, Seats holders, Line known) const {
  for (const Seats playing : {holders, Seats()}) {
    Board hurried = board;
    for (hurried.actions_left = board.mid_move() ? 0 : 1;
         hurried.actions_left <= board.actions_left; ++hurried.actions_left) {
      const std::optional<Line> found = Endgame(game_).winning_line(hurried, playing);
      Line line = without_idle_events(game_, board, found.value_or(known));
      if (line.size() <= known.size()) known = std::move(line);
    }
  }
  return known;
}

// What the agent would do for the holders, up to the next card that is turned.
Line PlanSearch::decisions(View view, Seats holders, Rng& rng) {
  Line line;
  while (!awaits_forecast(view.board) && game_.find_decision(view.board, holders)) {
    const PlannedMove move{view.board.decider, after_draw_.decide(view, rng)};
    if (!lets_window_go(move.action)) line.push_back(move);
    make_move(game_, view, move);
  }
  return line;
}

// The agent's own decisions, and each other way to begin. One of those comes first only if it is
// clearly better, as when the agent's discard would spoil a cure in the next turn.
std::vector<ValuedLine> PlanSearch::card_lines(const View& view, Seats holders, Rng& rng) {
  const Board& board = view.board;
  std::vector<Line> lines = {decisions(view, holders, rng)};
  const auto add = [&](PlannedMove first) {
    if (!lines[0].empty() && lines[0][0].action == first.action) return;
    Line line = decisions(after_line(game_, view, {&first, 1}), holders, rng);
    line.insert(line.begin(), first);
    lines.push_back(std::move(line));
  };
  if (board.choice == Choice::kDiscard) {
    for (const City card : board.hands[board.decider])
      add({board.decider, action(Verb::kDiscard, card)});
  } else if (!board.mid_move()) {
    if (!lines[0].empty()) lines.emplace_back();
    for (const Seat seat : holders) {
      for (const Event event : game_.playable_events(board, seat).without(Event::kAirlift)) {
        const Action play = action(Verb::kPlay, event);
        if (changes_odds(Move(play))) add({seat, play});
      }
    }
  }

  const std::uint64_t seed = rng.next();
  std::vector<ValuedLine> found;
  found.reserve(lines.size());
  for (const Line& line : lines) found.push_back({line, judge_.after_draw(view, line, seed)});
  std::ranges::stable_sort(found.begin() + 1, found.end(), std::greater(), &ValuedLine::chance);
  if (found.size() > 1 && found[1].chance > found[0].chance + Comparison::kLeastGap &&
      judge_.compare(view, found[1].line, found[0].line).first_is_better()) {
    std::swap(found[0], found[1]);
  }
  found.resize(std::min(found.size(), kMostLines));
  for (ValuedLine& each : found) each.chance = std::min(each.chance, found[0].chance);
  return found;
}

}  // namespace kibitz::pandemic
