#include "games/pandemic/agents/evaluation/leaf_judge.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "games/pandemic/agents/network/network_evaluator.hpp"
#include "games/pandemic/agents/tactics/script.hpp"
#include "games/pandemic/agents/turns/move_tree.hpp"

namespace kibitz::pandemic {
namespace {

// Far beyond any evaluator's log-odds, and small enough that an action saved still shows.
constexpr float kLogOddsOfWin = 1e4F;

Action scripted_move(const Pandemic& game, const Board& board) {
  Pandemic::Moves moves;
  game.legal(board, moves);
  const Action move = Script().choose(game, board, moves);
  return Move(move).plays_event() ? moves[0] : move;
}

}  // namespace

void LeafJudge::look_at(const View& root) {
  root_ = root;
  known_.clear();
  evaluator_->look_at(root);
  looking_at_root_ = true;
  root_log_odds_ = evaluated(root.board);
}

float LeafJudge::log_odds(const Board& board) {
  const Board end = finished(board);
  if (end.over()) return kLogOddsOfWin + static_cast<float>(end.actions_left);
  const auto [known, is_new] = known_.find_or_add(position_key(end));
  if (!is_new) return known;
  if (!std::exchange(looking_at_root_, true)) evaluator_->look_at(root_);
  return known = evaluated(end);
}

double LeafJudge::value(State& state, Chance& chance) {
  const Board& board = state.board;
  while (!board.over() && (board.stage > Stage::kDraw || board.choice == Choice::kForecast)) {
    game_.apply(state, scripted_move(game_, board), chance);
  }
  if (board.over()) return Pandemic::payoff(state, 0);
  // An event may have changed the odds of the infections.
  const bool same_odds = board.turn == root_.board.turn &&
                         board.discarded_events == root_.board.discarded_events &&
                         board.stored_event == root_.board.stored_event;
  if (same_odds) return chance_from_log_odds(std::min(log_odds(board) - root_log_odds_, 50.0F));
  state.board = finished(board);
  if (board.over()) return 1;
  looking_at_root_ = false;
  evaluator_->look_at(Pandemic::view(state));
  return chance_from_log_odds(evaluated(board) - root_log_odds_);
}

std::optional<Action> LeafJudge::best_discard(const View& view) {
  const Board& board = view.board;
  const Seat seat = board.decider;
  if (board.choice != Choice::kDiscard || board.events_held(seat).any()) return {};
  look_at(view);
  std::pair<float, City> best{-HUGE_VALF, {}};
  for (const City card : board.hands[seat]) {
    Board next = board;
    next.hands[seat].erase(card);
    best = std::max(best, {evaluated(next), card});
  }
  return action(Verb::kDiscard, best.second);
}

// A move under way and a discard that is due are always finished.
Board LeafJudge::finished(Board board) const {
  if (!board.mid_move()) board.choice = Choice::kNone;
  game_.find_decision(board, {});
  while (!board.over() && board.choice != Choice::kNone && board.choice != Choice::kForecast &&
         (finishes_ || board.choice != Choice::kAction)) {
    follow(game_, board, {board.decider, scripted_move(game_, board)});
  }
  return board;
}

float LeafJudge::evaluated(const Board& board) {
  return evaluator_->log_odds(evaluator_->score(board));
}

}  // namespace kibitz::pandemic
