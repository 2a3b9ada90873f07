#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/words.hpp"
#include "games/pandemic/agents/turns/endgame.hpp"
#include "games/pandemic/coaching/coaching.hpp"
#include "games/pandemic/coaching/plan_facts.hpp"
#include "games/pandemic/coaching/plan_search.hpp"
#include "games/pandemic/coaching/sequel.hpp"
#include "games/pandemic/rules/infection_odds.hpp"

namespace kibitz::pandemic {
namespace {

// Actions that the network puts within this of its best are not looked at more closely, except in
// the last turns, where exact answers are to be had.
constexpr double kClearGap = 0.015;
constexpr int kLastDraws = 2;

// The decisions between two moments at which something hidden is shown.
struct Stretch {
  View start;
  std::size_t step = 0;
  std::size_t end_step = 0;
  Line line{};
};

std::vector<Stretch> stretches_of(const Pandemic& game, const Record& record) {
  std::vector<Stretch> all;
  std::unique_ptr<Match> before;
  replay(record, [&](const Match& match) {
    const State& state = state_of<Pandemic>(match);
    const std::size_t done = match.steps().size();
    if (before) {
      const Seat seat = before->to_act().first();
      const Action move = match.steps().back().actions[seat];
      if (!lets_window_go(move)) all.back().line.push_back({seat, move});
      all.back().end_step = done;
    }
    const bool fresh = !before || !shows_no_card(*before, match) ||
                       state.board.turn != all.back().start.board.turn;
    if (fresh && !match.over() && done < record.history.steps.size())
      all.push_back({without_windows(game, Pandemic::view(state)), done});
    before = match.clone();
  });
  // A record may stop, or its players give up, before a seat has finished its choice.
  if (!all.empty() && !before->over()) {
    const Board end = after_line(game, all.back().start, all.back().line).board;
    if (end.choice != Choice::kNone && !awaits_forecast(end)) all.pop_back();
  }
  return all;
}

long in_points(double chance) { return std::lround(100 * chance); }

class TurnJudge {
 public:
  TurnJudge(const Pandemic& game, const Record& record)
      : game_(game), record_(record), search_(game) {}

  // The chance at the start of the stretch, and its mistake if it has one.
  std::pair<double, std::optional<Mistake>> judge(const Stretch& stretch) {
    const View& start = stretch.start;
    const Line played = whole_line(stretch);
    const View end = after_line(game_, start, played);
    if (end.board.ending == Ending::kCured) return {1, {}};
    if (start.board.stage <= Stage::kDraw && is_plain_turn(start)) {
      const double own = search_.judge().estimate(end);
      if (search_.quick_chance(start) - own < kClearGap) return {own, {}};
    }
    const ValuedLine best = search_.lines(start, game_.all_seats())[0];
    if (after_line(game_, start, best.line) == end) return {best.chance, {}};
    const Comparison found = search_.judge().compare(start, best.line, played);
    if (!found.first_is_better() || was_advised(stretch)) return {found.second, {}};

    Mistake mistake{.step = stretch.step,
                    .seat = seat_at_fault(start.board, played, best.line),
                    .played = explained(game_, start, {played, found.second}),
                    .better = explained(game_, start, {best.line, found.first}),
                    .cost = found.gap()};
    if (played.size() > stretch.line.size()) mistake.played.steps.resize(stretch.line.size());
    add_sequel(record_, stretch.end_step, end.board, after_line(game_, start, best.line).board,
               mistake);
    return {found.first, std::move(mistake)};
  }

 private:
  [[nodiscard]] bool is_plain_turn(const View& start) const {
    return !AfterDraw::covers(start.board) && draws_left(start.board) > kLastDraws &&
           !Endgame(game_).winning_line(start.board, game_.all_seats());
  }

  // A Forecast cuts a turn's actions in two. The first part is judged by its best finish.
  Line whole_line(const Stretch& stretch) {
    Line line = stretch.line;
    if (stretch.start.board.stage > Stage::kDraw ||
        !awaits_forecast(after_line(game_, stretch.start, line).board)) {
      return line;
    }
    line.pop_back();
    const Line finish =
        search_.lines(after_line(game_, stretch.start, line), game_.all_seats())[0].line;
    line.insert(line.end(), finish.begin(), finish.end());
    return line;
  }

  [[nodiscard]] Seats held_with(Seat seat) const {
    Seats seats;
    for (const Seat other : game_.all_seats()) {
      if (record_.players[other] == record_.players[seat]) seats.insert(other);
    }
    return seats;
  }

  // Whether each move belongs to a plan that its player was given, or would have been, at that
  // point or an earlier one.
  bool was_advised(const Stretch& stretch) {
    const Line& played = stretch.line;
    std::size_t covered = 0;
    for (std::size_t from = 0; from <= covered && from < played.size(); ++from) {
      const View view = after_line(game_, stretch.start, std::span(played).first(from));
      const Line advised = search_.lines(view, held_with(played[from].seat))[0].line;
      const auto [own, rest] = std::ranges::mismatch(std::span(played).subspan(from), advised, {},
                                                     &PlannedMove::action, &PlannedMove::action);
      const auto matched = static_cast<std::size_t>(rest - advised.begin());
      if (from + matched == played.size() && rest == advised.end()) return true;
      covered = std::max(covered, from + matched);
    }
    return false;
  }

  // The player in turn answers for its actions. After the draw it is whoever chose otherwise, or
  // held the event that went unplayed.
  static Seat seat_at_fault(const Board& board, const Line& played, const Line& better) {
    if (board.stage == Stage::kActions) return board.current;
    const auto [own, other] =
        std::ranges::mismatch(played, better, {}, &PlannedMove::action, &PlannedMove::action);
    return own != played.end() ? own->seat : other != better.end() ? other->seat : board.current;
  }

  const Pandemic& game_;
  const Record& record_;
  PlanSearch search_;
};

std::string luck_and_play(double start, double end, bool over, double cost, int mistakes) {
  const long luck = in_points(end) - in_points(start) + in_points(cost);
  const std::string play = mistakes == 0 ? "no turn was a clear mistake"
                                         : fmt::format("{} cost {}", counted(mistakes, "mistake"),
                                                       counted(in_points(cost), "point"));
  const std::string result = !over      ? fmt::format("leaves {}%", in_points(end))
                             : end == 1 ? "made it a win"
                                        : "made it a loss";
  return fmt::format(
      "You began with a chance of {}%. In play, {}; the luck of the cards {} {}, which {}.",
      in_points(start), play, luck < 0 ? "cost" : "gave", counted(std::abs(luck), "point"), result);
}

std::string review_turns(const ReviewJob& job) {
  const auto& game = game_of<Pandemic>(*job.record.rules);
  const std::vector<Stretch> stretches = stretches_of(game, job.record);
  if (stretches.empty()) return "No turn has been played.";
  TurnJudge judge(game, job.record);
  std::optional<double> start;
  double last = 0;
  double total_cost = 0;
  int mistakes = 0;
  for (auto stretch = stretches.begin(); stretch != stretches.end();) {
    const int turn = stretch->start.board.turn;
    TurnReview review{turn - stretches[0].start.board.turn + 1, stretch->step};
    double cost = 0;
    for (; stretch != stretches.end() && stretch->start.board.turn == turn; ++stretch) {
      auto [chance, mistake] = judge.judge(*stretch);
      if (!review.value) review.value = chance;
      if (!mistake) continue;
      // An event that is left unplayed at each of several cards is one mistake.
      if (!review.mistakes.empty() && review.mistakes[0].cost >= mistake->cost) continue;
      cost = mistake->cost.value_or(0);
      review.mistakes = {std::move(*mistake)};
    }
    start = start.value_or(*review.value);
    last = std::max(0.0, *review.value - cost);
    review.after_play = last;
    total_cost += cost;
    mistakes += static_cast<int>(review.mistakes.size());
    job.report(std::move(review));
  }
  const std::unique_ptr<Match> end = replay(job.record);
  if (end->over()) last = end->outcome().payoffs[0];
  return luck_and_play(*start, last, end->over(), total_cost, mistakes);
}

}  // namespace

GameReviewer game_reviewer() {
  return {review_turns, [](const Rules& /*rules*/) { return ValueScale(); }};
}

}  // namespace kibitz::pandemic
