#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "games/pandemic/agents/tactics/routes.hpp"
#include "games/pandemic/agents/turns/key_table.hpp"
#include "games/pandemic/agents/turns/move_tree.hpp"
#include "games/pandemic/evaluator.hpp"

namespace kibitz::pandemic {

struct TurnLimits {
  // The most positions carried on after each action. Below it, every distinct result is scored.
  int width = 60;
  // A card is spent only on a flight that replaces at least this many drives and shuttles.
  int shortest_flight = 3;
  // Whether Airlift and Government Grant are tried.
  bool events = true;
  // The search is refused, with an InputError, once it has made this many moves.
  std::uint32_t most_moves = UINT32_MAX;
};

// Above any evaluator's score. A win with actions to spare needs fewer moves.
inline float win_score(const Board& board) {
  constexpr float kWin = 1e9F;
  return kWin * (1.0F + static_cast<float>(board.actions_left));
}

// Walks all the ways to play the rest of a turn. Nothing random happens before the draw, so orders
// of moves that reach the same board are merged and each board is scored once.
class TurnSearch {
 public:
  using Node = ScoredTrail;

  TurnSearch(const Pandemic& game, TurnLimits limits);

  // The distinct ends of the turn. Only the seats in `own` take actions or play Airlift and
  // Government Grant; the other events change the odds, and are left to the caller. With no
  // evaluator, every board but a win scores 0.
  std::vector<Node>& run(const View& view, Seats own, Evaluator* evaluator);
  [[nodiscard]] std::vector<PlannedMove> line(Node node) const { return tree_.line(node.trail); }
  [[nodiscard]] Board board(Node node) const;

 private:
  void arrive(const Board& board, std::uint32_t trail);
  void score_batch();
  void branch(const Board& board, std::uint32_t trail);
  void try_move(const Board& board, std::uint32_t trail, PlannedMove move);
  bool worth_trying(const Board& board, Action action);
  void offer_events(std::vector<Node>& level);

  const Pandemic& game_;
  TurnLimits limits_;
  Board root_;
  Seats own_;
  Evaluator* evaluator_ = nullptr;
  Routes routes_;
  // For an evaluator that wants batches: the boards not yet scored, and their places in `levels_`.
  bool batched_ = false;
  std::vector<Board> batch_;
  std::vector<std::size_t> batch_places_;
  std::vector<float> batch_scores_;
  // By the number of actions left.
  std::array<std::vector<Node>, kMaxActions + 1> levels_;
  MoveTree tree_;
  KeyTable visited_;
};

}  // namespace kibitz::pandemic
