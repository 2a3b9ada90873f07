#include "games/pandemic/coaching/line_judge.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "games/pandemic/agents/turns/endgame.hpp"
#include "games/pandemic/rules/infection_odds.hpp"

namespace kibitz::pandemic {
namespace {

// A comparison is made of batches, whose spread gives its error.
constexpr int kPlayoutsInBatch = 32;
constexpr int kInfectionsInBatch = 48;
constexpr int kFewestBatches = 4;
constexpr int kMostBatches = 20;
// A gap that is sure is measured on until its error is this small, so that costs can be ranked.
constexpr double kWantedError = 0.012;

bool is_settled(const Comparison& found) {
  constexpr double kHope = 2;
  if (found.gap() + kHope * found.error < Comparison::kLeastGap) return true;
  return found.gap() - kHope * found.error > Comparison::kLeastGap && found.error < kWantedError;
}

template <class Batch>
Comparison in_batches(Batch batch) {
  Comparison sum;
  Comparison mean;
  double squares = 0;
  for (int count = 1; count <= kMostBatches; ++count) {
    const Comparison found = batch();
    sum.first += found.first;
    sum.second += found.second;
    squares += found.gap() * found.gap();
    if (count < kFewestBatches) continue;
    const double spread = std::max(0.0, squares - sum.gap() * sum.gap() / count);
    mean = {sum.first / count, sum.second / count, std::sqrt(spread / (count - 1) / count)};
    if (is_settled(mean)) break;
  }
  return mean;
}

}  // namespace

LineJudge::LineJudge(const Pandemic& game)
    : game_(game),
      evaluator_(game, Network::shipped()),
      after_draw_(game, Network::shipped(), {.futures = kInfectionsInBatch}),
      lookahead_(game, Network::shipped(), {.playouts = kPlayoutsInBatch, .depth = 2}, {}) {}

Comparison LineJudge::compare(const View& start, const Line& first, const Line& second) {
  Rng rng(position_key(start.board));
  if (start.board.stage > Stage::kDraw) {
    return in_batches([&] {
      const std::uint64_t seed = rng.next();
      return Comparison{after_draw(start, first, seed), after_draw(start, second, seed)};
    });
  }
  const View one = after_line(game_, start, first);
  const View other = after_line(game_, start, second);
  const std::optional<double> one_exact = exact(one);
  const std::optional<double> other_exact = exact(other);
  if (one_exact && other_exact) return {*one_exact, *other_exact};
  const View& one_played = one_exact ? other : one;
  const View& other_played = other_exact ? one : other;
  // A batch leans towards what is expected, so a first one replaces the network's guess.
  const Comparison expected =
      playouts(one_played, other_played, {estimate(one_played), estimate(other_played)}, rng);
  return in_batches([&] {
    const Comparison found = playouts(one_played, other_played, expected, rng);
    return Comparison{one_exact.value_or(found.first), other_exact.value_or(found.second)};
  });
}

Comparison LineJudge::playouts(const View& first, const View& second, Comparison expected,
                               Rng& rng) {
  if (first.piles != second.piles) {
    // Two orders of a Forecast cannot share a deck, but they can share the rest of the luck.
    Rng same = rng;
    return {playouts(first, first, {expected.first, expected.first}, same).first,
            playouts(second, second, {expected.second, expected.second}, rng).first};
  }
  // Ranking reorders the two, so each carries its number as its line.
  std::vector<Candidate> pair = {{first.board, {{0, 0}}, expected.first},
                                 {second.board, {{1, 0}}, expected.second}};
  // The effort follows the doubt about the first candidate.
  const auto doubt = [](const Candidate& end) { return end.chance * (1 - end.chance); };
  if (doubt(pair[1]) > doubt(pair[0])) std::swap(pair[0], pair[1]);
  lookahead_.rank(pair, first, nullptr, rng);
  if (pair[0].line[0].seat == 1) std::swap(pair[0], pair[1]);
  return {pair[0].chance, pair[1].chance};
}

double LineJudge::after_draw(const View& start, const Line& line, std::uint64_t seed) {
  const View end = after_line(game_, start, line);
  if (awaits_forecast(end.board)) {
    View before = after_line(game_, start, std::span(line).first(line.size() - 1));
    before.board.decider = line.back().seat;
    return after_draw_.chance_of_move(before, line.back().action, seed).value_or(0);
  }
  Futures futures(game_, end, seed);
  double total = 0;
  for (int i = 0; i < kInfectionsInBatch; ++i) {
    const Future& future = futures.next();
    State state = future.state;
    Chance chance(future.seed);
    coast(game_, state, chance);
    total += at_turn_start(state);
  }
  return total / kInfectionsInBatch;
}

double LineJudge::at_turn_start(const State& state) {
  const Board& board = state.board;
  if (board.over()) return Pandemic::payoff(state, 0);
  // Futures differ in their infections, which have no bearing on whether the last cure is in reach.
  Board cards_only = board;
  cards_only.diseases = {};
  cards_only.infection_discards = {};
  const auto [wins, is_new] = sure_wins_.find_or_add(position_key(cards_only));
  if (is_new) wins = Endgame(game_).winning_line(board, game_.all_seats()) ? 1 : 0;
  if (wins > 0) return 1;
  return draws_left(board) == 0 ? 0 : evaluator_.at_turn_start(state)[0];
}

double LineJudge::estimate(const View& end) {
  if (end.board.over()) return end.board.ending == Ending::kCured ? 1 : 0;
  evaluator_.look_at(end, Moment::kTurnEnd);
  return chance_from_log_odds(evaluator_.score(end.board));
}

std::optional<double> LineJudge::exact(const View& end) const {
  const Board& board = end.board;
  if (board.over()) return board.ending == Ending::kCured ? 1 : 0;
  if (draws_left(board) == 0) return 0;
  Endgame endgame(game_);
  if (!endgame.before_last_draw(board)) return {};
  const std::optional<double> chance = endgame.last_chance(end, 0);
  // The count does not use these two events against the infections, so it may be too low.
  Events events = board.undrawn_events;
  for (const Seat seat : game_.all_seats()) events |= board.events_held(seat);
  const bool whole =
      !events.contains(Event::kForecast) && !events.contains(Event::kResilientPopulation);
  return whole || chance == 1 ? chance : std::nullopt;
}

}  // namespace kibitz::pandemic
