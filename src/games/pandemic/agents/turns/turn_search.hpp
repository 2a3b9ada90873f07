#pragma once

#include <cstdint>
#include <vector>

#include "games/pandemic/agents/evaluation/evaluation.hpp"
#include "games/pandemic/agents/turns/key_table.hpp"
#include "games/pandemic/agents/turns/move_tree.hpp"

namespace kibitz::pandemic {

struct TurnLimits {
  // The most positions carried on after each action. Below it, every distinct result is scored.
  int width = 60;
  // A card is spent only on a flight that replaces at least this many drives and shuttles.
  int shortest_flight = 3;
};

// Walks all the ways to play the rest of a turn. Nothing random happens before the draw, so orders
// of moves that reach the same board are merged and each board is scored once.
class TurnSearch {
 public:
  using Node = ScoredTrail;

  TurnSearch(const Pandemic& game, TurnLimits limits);

  // The distinct ends of the turn. Only the seats in `own` take actions or play Airlift and
  // Government Grant; the other events change the odds, and are left to the caller.
  std::vector<Node>& run(const Board& root, Seats own, Evaluation& evaluation);
  [[nodiscard]] std::vector<PlannedMove> line(Node node) const { return tree_.line(node.trail); }
  [[nodiscard]] Board board(Node node) const;

 private:
  void arrive(const Board& board, std::uint32_t trail);
  void branch(const Board& board, std::uint32_t trail);
  void try_move(const Board& board, std::uint32_t trail, PlannedMove move);
  bool worth_trying(const Board& board, Action action);
  void offer_events(std::vector<Node>& level);

  const Pandemic& game_;
  TurnLimits limits_;
  Board root_;
  Seats own_;
  Evaluation* evaluation_ = nullptr;
  // By the number of actions left.
  std::array<std::vector<Node>, kMaxActions + 1> levels_;
  MoveTree tree_;
  KeyTable visited_;
};

}  // namespace kibitz::pandemic
