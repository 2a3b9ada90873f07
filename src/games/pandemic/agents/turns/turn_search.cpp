#include "games/pandemic/agents/turns/turn_search.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace kibitz::pandemic {
namespace {

// An event costs no action and has dozens of targets. It is tried from this share of the width,
// and its results get a quota of their own: they look poor until their gain has been cashed in.
constexpr int kWidthPerEventStart = 32;
constexpr int kWidthPerEventResult = 2;
// Bounds the memory that an evaluator needs for one batch.
constexpr std::size_t kLargestBatch = 1024;

}  // namespace

TurnSearch::TurnSearch(const Pandemic& game, TurnLimits limits)
    : game_(game), limits_(limits), routes_(game.map(), {}) {}

std::vector<TurnSearch::Node>& TurnSearch::run(const View& view, Seats own, Evaluator* evaluator) {
  root_ = view.board;
  own_ = own;
  evaluator_ = evaluator;
  batched_ = evaluator != nullptr && evaluator->wants_batches();
  batch_.clear();
  batch_places_.clear();
  if (evaluator != nullptr) evaluator->look_at(view);
  if (!own.contains(root_.current)) root_.actions_left = 0;
  if (!root_.mid_move()) root_.choice = Choice::kNone;
  game_.find_decision(root_, {});
  for (std::vector<Node>& level : levels_) level.clear();
  tree_.clear();
  visited_.clear();

  arrive(root_, 0);
  for (int left = root_.actions_left; left > 0; --left) {
    std::vector<Node>& level = levels_[left];
    score_batch();
    keep_best(level, 0, limits_.width);
    offer_events(level);
    for (const Node node : level) branch(board(node), node.trail);
  }
  score_batch();
  offer_events(levels_[0]);
  return levels_[0];
}

// A move has been made: finish it and any discard that it forces, then file the result.
void TurnSearch::arrive(const Board& board, std::uint32_t trail) {
  // The order in which cards are kept out of a cure makes no difference.
  if (board.choice == Choice::kKeep && !visited_.first_visit(position_key(board))) return;
  if (board.choice >= Choice::kDiscard) return branch(board, trail);
  if (!visited_.first_visit(position_key(board))) return;
  if (board.over()) return levels_[0].push_back({win_score(board), trail});
  std::vector<Node>& level = levels_[board.actions_left];
  level.push_back({evaluator_ == nullptr || batched_ ? 0 : evaluator_->score(board), trail});
  if (!batched_) return;
  batch_.push_back(board);
  batch_places_.push_back(level.size() - 1);
  if (batch_.size() == kLargestBatch) score_batch();
}

void TurnSearch::score_batch() {
  if (batch_.empty()) return;
  batch_scores_.resize(batch_.size());
  evaluator_->score_batch(batch_, batch_scores_);
  for (std::size_t i = 0; i < batch_.size(); ++i) {
    levels_[batch_[i].actions_left][batch_places_[i]].score = batch_scores_[i];
  }
  batch_.clear();
  batch_places_.clear();
}

void TurnSearch::branch(const Board& board, std::uint32_t trail) {
  if (tree_.size() > limits_.most_moves) [[unlikely]] {
    throw InputError("this turn has too many ends to list; give a smaller width");
  }
  Pandemic::Moves moves;
  game_.legal(board, moves);
  for (const Action action : moves) {
    if (worth_trying(board, action)) try_move(board, trail, {board.decider, action});
  }
}

void TurnSearch::try_move(const Board& board, std::uint32_t trail, PlannedMove move) {
  Board next = board;
  follow(game_, next, move);
  arrive(next, tree_.add(trail, move));
}

inline bool TurnSearch::worth_trying(const Board& board, Action action) {
  const Move move(action);
  if (move.plays_event()) {
    // In place of a discard that is due now they cost nothing. Otherwise offer_events picks the
    // moments.
    return limits_.events && board.choice == Choice::kDiscard && own_.contains(board.decider) &&
           board == root_ &&
           (move.verb == Verb::kAirlift || move.as<Event>() == Event::kGovernmentGrant);
  }
  if (move.verb != Verb::kDirect && move.verb != Verb::kCharter) return true;
  const City from = board.pawns[board.choice == Choice::kDispatch ? board.mover : board.current];
  if (board.stations != routes_.stations()) routes_ = Routes(game_.map(), board.stations);
  return routes_.distance(from, move.as<City>()) >= limits_.shortest_flight;
}

void TurnSearch::offer_events(std::vector<Node>& level) {
  constexpr Events kBoardEvents = Events::of(Event::kAirlift).with(Event::kGovernmentGrant);
  Events held;
  for (const Seat seat : own_) held |= root_.events_held(seat);
  if (root_.current == root_.planner) held |= root_.discarded_events;
  if (!limits_.events || (held & kBoardEvents).empty()) return;

  const std::size_t plain = level.size();
  const std::size_t starts = std::min<std::size_t>(plain, 1 + limits_.width / kWidthPerEventStart);
  std::partial_sort(level.begin(), level.begin() + static_cast<std::ptrdiff_t>(starts),
                    level.end());
  for (std::size_t i = 0; i < starts; ++i) {
    const Node node = level[i];
    const Board start = board(node);
    if (start.over()) continue;
    for (const Seat seat : own_) {
      const Events events = game_.playable_events(start, seat);
      if (events.contains(Event::kGovernmentGrant)) {
        try_move(start, node.trail, {seat, action(Verb::kPlay, Event::kGovernmentGrant)});
      }
      if (!events.contains(Event::kAirlift)) continue;
      for (const Seat pawn : game_.all_seats())
        try_move(start, node.trail, {seat, action(Verb::kAirlift, pawn)});
    }
  }
  score_batch();
  keep_best(level, plain, 1 + limits_.width / kWidthPerEventResult);
}

Board TurnSearch::board(Node node) const {
  Board board = root_;
  tree_.replay(game_, board, 0, node.trail);
  return board;
}

}  // namespace kibitz::pandemic
