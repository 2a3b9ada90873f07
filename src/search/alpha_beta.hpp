#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <vector>

#include "core/portable_math.hpp"
#include "search/budget.hpp"
#include "search/move_order.hpp"
#include "search/transposition_table.hpp"

// Principal-variation search with iterative deepening. Guesses prune moves, but never while a side
// has yet to find one that escapes a loss, so a proved score is a real proof.

namespace kibitz {

// A win in n plies scores kWinScore - n. Evaluations lie well inside kProvedScore.
inline constexpr int kWinScore = 30'000;
inline constexpr int kProvedScore = kWinScore - 1000;
// Evaluations are the logarithm of the odds of a win, in these units.
inline constexpr int kPointsPerLogit = 200;

constexpr bool is_proved(int score) { return score >= kProvedScore || score <= -kProvedScore; }
constexpr int plies_to_end(int proved) { return kWinScore - (proved < 0 ? -proved : proved); }

constexpr double win_chance(int score) {
  if (is_proved(score)) return score > 0 ? 1 : 0;
  return 1 / (1 + portable_exp(-static_cast<double>(score) / kPointsPerLogit));
}

// `soonest_win` and `soonest_loss` are numbers of plies that no line of play can undercut.
template <class D>
concept AlphaBetaDuel = Duel<D> && requires(const typename D::Position& position) {
  { D::key(position) } -> std::same_as<std::uint64_t>;
  { D::hints(position) } -> std::same_as<Hints<typename D::MoveSet>>;
  { D::legal(position) & D::legal(position) } -> std::same_as<typename D::MoveSet>;
  { D::soonest_win(position) } -> std::same_as<int>;
  { D::soonest_loss(position) } -> std::same_as<int>;
};

// An evaluation that keeps a Memory of each position and brings it up to date move by move.
template <class E, class D>
concept IncrementalEvaluation =
    requires(const E& evaluation, const typename D::Position& position, typename D::Move move,
             const typename E::Memory& before, typename E::Memory& after) {
      evaluation.start(position, after);
      evaluation.advance(position, before, move, after);
      { evaluation.score(before) } -> std::same_as<int>;
    };

struct Selectivity {
  // Points for each ply of depth left. A side this far ahead is taken to stay ahead.
  int lead_margin = 90;
  // Likewise. A side this far behind tries only its first move and those that gain material.
  int futility_margin = 130;
  // Near the depth limit, the number of moves tried is this plus the square of the depth.
  int late_moves = 6;
  // A late move loses this many plies for each unit of log(depth) * log(its place in the order).
  double reduction = 0.55;
};

template <AlphaBetaDuel D, IncrementalEvaluation<D> Evaluation>
class AlphaBeta {
 public:
  using Position = typename D::Position;
  using Move = typename D::Move;

  struct Request {
    Budget budget;
    // How many of the best moves get a score and a line.
    std::size_t lines = 1;
    // A win within this many plies is always found, at its shortest. Only a clock cuts that short.
    int proof_plies = 0;
  };

  struct Line {
    std::vector<Move> moves;
    int score = 0;
    int depth = 0;
  };

  // The evaluation must outlive the search.
  AlphaBeta(const Evaluation& evaluation, Selectivity selectivity, std::size_t table_bytes)
      : evaluation_(&evaluation), selectivity_(selectivity), table_(table_bytes) {}

  // The best line first. The game must not be over. What is learnt is kept for the next search.
  std::vector<Line> search(const Position& root, const Request& request) {
    meter_ = Meter(request.budget);
    frames_[0].position = root;
    evaluation_->start(root, frames_[0].memory);
    std::vector<Line> lines;
    (request.lines > 1 ? D::legal(root) : D::tactics(root).moves).for_each([&](Move move) {
      lines.push_back({.moves = {move}});
    });
    const std::size_t wanted = std::min(request.lines, lines.size());
    const auto finished = [&](int depth) {
      return std::all_of(lines.begin(), lines.begin() + wanted,
                         [&](const Line& line) { return is_final(line, depth); });
    };
    // One ply is always completed, so that there is an answer.
    stoppable_ = stopped_ = false;
    deepen(lines, wanted, 1);
    if (request.proof_plies > 0) prove(lines, request.proof_plies);
    stoppable_ = true;
    const bool choice = lines.size() > 1 || request.lines > 1;
    for (int depth = 2; choice && depth < kProofDepth && !stopped_ && !finished(depth); ++depth) {
      deepen(lines, wanted, depth);
    }
    lines.resize(wanted);
    for (Line& line : lines) play_out_settled_end(root, line.moves);
    return lines;
  }

  // In the last search.
  [[nodiscard]] std::uint64_t nodes() const { return meter_.spent(); }

 private:
  using Table = TranspositionTable;
  using MoveSet = typename D::MoveSet;

  static constexpr int kMaxPly = 128;
  static constexpr int kInfinite = kWinScore + 1;
  // At this depth nothing is guessed: a line ends only when it is settled or too slow to matter.
  static constexpr int kProofDepth = Table::kDeepest;
  static constexpr int kPruningDepth = 6;
  static constexpr int kHistoryPerDepth = 160;
  static constexpr int kMostHistoryDepth = 10;

  struct Window {
    int alpha;
    int beta;

    [[nodiscard]] bool wide() const { return beta - alpha > 1; }
    [[nodiscard]] bool about_proofs() const {
      return alpha >= kProvedScore || beta <= -kProvedScore;
    }
    Window operator-() const { return {-beta, -alpha}; }
  };

  struct Frame {
    typename Evaluation::Memory memory;
    Position position;
    // The move that led here.
    Move move{};
    FixedList<Move, kMaxPly> line;
  };

  struct Best {
    int score = -kInfinite;
    std::optional<Move> move{};
  };

  static bool is_final(const Line& line, int depth) {
    return is_proved(line.score) &&
           (line.depth == kProofDepth || plies_to_end(line.score) <= depth);
  }

  // Searches every move to `depth` and brings the best `wanted` to the front, in order.
  void deepen(std::vector<Line>& lines, std::size_t wanted, int depth) {
    std::vector<Line> leaders;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const bool full = leaders.size() == wanted;
      const int alpha = full ? leaders.back().score : -kInfinite;
      Line line = lines[i];
      if (!is_final(line, depth)) {
        const Move move = line.moves.front();
        const int score =
            try_move(0, move, depth - 1, {alpha, kInfinite},
                     full ? std::optional(std::max(0, reduction(depth, i) - 1)) : std::nullopt);
        if (stopped_) break;
        // A proof stands even if a later search overlooks it.
        const bool keep = is_proved(line.score) && plies_to_end(score) > plies_to_end(line.score);
        if (score <= alpha && !keep) continue;
        if (!keep) line = root_line(move, score, depth);
      }
      const auto place =
          std::ranges::upper_bound(leaders, line.score, std::greater(), &Line::score);
      leaders.insert(place, std::move(line));
      if (leaders.size() > wanted) leaders.pop_back();
    }
    // A broken-off round counts once the old leaders have all been searched again.
    if (leaders.size() < wanted) return;
    for (std::size_t i = wanted; i-- > 0;) promote(lines, std::move(leaders[i]));
  }

  void prove(std::vector<Line>& lines, int plies) {
    stoppable_ = meter_.timed();
    const Meter before = meter_;
    std::optional<Line> fastest;
    for (const Line& line : lines) {
      const Move move = line.moves.front();
      const int alpha = fastest ? fastest->score : kWinScore - plies - 1;
      const int score = try_move(0, move, kProofDepth, {alpha, kInfinite}, 0);
      if (stopped_) break;
      if (score > alpha) fastest = root_line(move, score, kProofDepth);
    }
    if (fastest) promote(lines, std::move(*fastest));
    meter_ = before;  // The proof is free of a budget of nodes.
  }

  [[nodiscard]] Line root_line(Move move, int score, int depth) const {
    Line line{{move}, score, depth};
    for (const Move next : frames_[1].line) line.moves.push_back(next);
    return line;
  }

  static void promote(std::vector<Line>& lines, Line line) {
    std::erase_if(lines, [&](const Line& old) { return old.moves.front() == line.moves.front(); });
    lines.insert(lines.begin(), std::move(line));
  }

  static void play_out_settled_end(Position position, std::vector<Move>& moves) {
    for (const Move move : moves) position = D::after(position, move);
    for (auto tactics = D::tactics(position); tactics.plies > 0; tactics = D::tactics(position)) {
      moves.emplace_back();
      tactics.moves.for_each([&](Move move) { moves.back() = move; });
      position = D::after(position, moves.back());
    }
  }

  // With a `scout`, first asks only whether the move beats alpha, at that many plies less.
  int try_move(int ply, Move move, int depth, Window window, std::optional<int> scout) {
    Frame& child = frames_[ply + 1];
    child.position = D::after(frames_[ply].position, move);
    child.move = move;
    if (scout) {
      const Window narrow{window.alpha, window.alpha + 1};
      int score = -visit(ply + 1, depth - *scout, -narrow);
      if (score > window.alpha && *scout > 0) score = -visit(ply + 1, depth, -narrow);
      if (score <= window.alpha || !window.wide()) return score;
    }
    return -visit(ply + 1, depth, -window);
  }

  int visit(int ply, int depth, Window window) {
    Frame& frame = frames_[ply];
    frame.line.clear();
    stopped_ = stopped_ || (stoppable_ && meter_.exhausted());
    if (stopped_) return 0;
    meter_.spend(1);
    const std::uint64_t key = D::key(frame.position);
    if (depth > 0) table_.prefetch(key);

    // 1. What needs no search.
    const Tactics<MoveSet> tactics = D::tactics(frame.position);
    if (tactics.standing == Standing::kWon) return kWinScore - ply - tactics.plies;
    if (tactics.standing == Standing::kLost) return -(kWinScore - ply - tactics.plies);
    if (window.about_proofs()) {
      const int ceiling = kWinScore - ply - D::soonest_win(frame.position);
      if (ceiling <= window.alpha) return ceiling;
      const int floor = -(kWinScore - ply - D::soonest_loss(frame.position));
      if (floor >= window.beta) return floor;
    }

    // 2. What the evaluation says is enough.
    int estimate = 0;
    if (depth != kProofDepth) {
      const Frame& parent = frames_[ply - 1];
      evaluation_->advance(parent.position, parent.memory, frame.move, frame.memory);
      estimate = evaluation_->score(frame.memory);
    }
    if (ply == kMaxPly - 1) return estimate;
    const bool open = tactics.standing == Standing::kOpen;
    if (open && depth <= 0) return quiesce(ply, estimate, window);

    // 3. What an earlier search found.
    const Table::Entry known = depth > 0 ? table_.find(key) : Table::Entry{};
    if (!window.wide() && known.depth >= depth) {
      const int score = moved(known.score, -ply);
      const unsigned needed = score >= window.beta ? Table::kLowerBound : Table::kUpperBound;
      if ((known.bounds & needed) != 0) return score;
    }
    if (open && depth <= kPruningDepth && !window.wide() && !window.about_proofs() &&
        estimate - selectivity_.lead_margin * depth >= window.beta) {
      return (estimate + window.beta) / 2;
    }

    // 4. The moves.
    std::optional<Move> favourite;
    if (known.move != Table::kNoMove) favourite = static_cast<Move>(known.move);
    const Best best = try_moves(ply, depth, window, tactics, estimate, favourite);
    if (depth > 0 && !stopped_) {
      Table::Entry entry{.score = static_cast<std::int16_t>(moved(best.score, ply)),
                         .move = best.move ? static_cast<std::uint8_t>(*best.move) : known.move};
      entry.depth = depth;
      entry.bounds = (best.score > window.alpha ? Table::kLowerBound : 0) |
                     (best.score < window.beta ? Table::kUpperBound : 0);
      table_.store(key, entry);
    }
    return best.score;
  }

  Best try_moves(int ply, int depth, Window window, const Tactics<MoveSet>& tactics, int estimate,
                 std::optional<Move> favourite) {
    const Frame& frame = frames_[ply];
    const bool selective = tactics.standing == Standing::kOpen && depth != kProofDepth;
    // The answer to a threat costs no depth.
    const int deeper = selective ? depth - 1 : depth;
    const Hints<MoveSet> hints = D::hints(frame.position);
    const typename MoveHistory<D>::Context context{ply % 2, frame.move};
    MoveOrder<D> order(tactics.moves, hints, favourite);
    FixedList<Move, D::kMaxMoves> failed;
    Best best;
    while (const std::optional<Move> move = order.next(history_, context)) {
      std::optional<int> scout;
      if (!failed.empty()) scout = 0;
      if (scout && selective && !hints.gains.contains(*move)) {
        const int deficit = window.about_proofs() ? 0 : window.alpha - estimate;
        if (best.score > -kProvedScore && hopeless(depth, failed.size(), deficit)) break;
        const int less = reduction(depth, failed.size()) + hints.sacrifices.contains(*move) -
                         window.wide() - history_.score(context, *move) / MoveHistory<D>::kLimit;
        scout = std::max(0, std::min(less, deeper - 1));
      }
      const int score = try_move(ply, *move, deeper, window, scout);
      if (stopped_) break;
      if (improve(best, window, ply, *move, score)) {
        const int bonus = kHistoryPerDepth * std::clamp(depth, 0, kMostHistoryDepth);
        history_.reward(context, *move, bonus);
        for (const Move other : failed) history_.reward(context, other, -bonus);
        break;
      }
      failed.push_back(*move);
    }
    return best;
  }

  // Past the depth limit, a side may accept the evaluation or win material.
  int quiesce(int ply, int estimate, Window window) {
    if (estimate >= window.beta) return estimate;
    window.alpha = std::max(window.alpha, estimate);
    const Position& position = frames_[ply].position;
    Best best{estimate};
    bool done = false;
    (D::legal(position) & D::hints(position).gains).for_each([&](Move move) {
      done = done || improve(best, window, ply, move, try_move(ply, move, 0, window, {}));
    });
    return best.score;
  }

  // Takes a move's score into account. True if no other move needs to be tried.
  bool improve(Best& best, Window& window, int ply, Move move, int score) {
    best.score = std::max(best.score, score);
    if (score <= window.alpha) return false;
    best.move = move;
    if (score >= window.beta) return true;
    window.alpha = score;
    auto& line = frames_[ply].line;
    line.clear();
    line.push_back(move);
    for (const Move next : frames_[ply + 1].line) line.push_back(next);
    return false;
  }

  [[nodiscard]] bool hopeless(int depth, std::size_t tried, int deficit) const {
    return depth <= kPruningDepth &&
           (static_cast<int>(tried) >= selectivity_.late_moves + depth * depth ||
            deficit >= selectivity_.futility_margin * depth);
  }

  [[nodiscard]] int reduction(int depth, std::size_t tried) const {
    static constexpr auto kLogs = [] {
      std::array<double, std::max(kProofDepth, D::kMaxMoves) + 1> logs{};
      for (std::size_t i = 1; i < logs.size(); ++i) logs[i] = portable_log(static_cast<double>(i));
      return logs;
    }();
    const double plies = selectivity_.reduction * kLogs[depth] * kLogs[tried + 1];
    return (static_cast<int>(2 * plies) + 1) / 2;  // Rounds without a call to the maths library.
  }

  // The table counts the plies of a proof from its own position, and the search from the root.
  static int moved(int score, int plies) {
    if (!is_proved(score)) return score;
    return score > 0 ? score + plies : score - plies;
  }

  const Evaluation* evaluation_;
  Selectivity selectivity_;
  Table table_;
  MoveHistory<D> history_;
  std::vector<Frame> frames_ = std::vector<Frame>(kMaxPly);
  Meter meter_;
  bool stoppable_ = false;
  bool stopped_ = false;
};

}  // namespace kibitz
