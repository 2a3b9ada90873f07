#pragma once

#include <cstdint>
#include <vector>

#include "games/pandemic/agents/evaluation.hpp"

namespace kibitz::pandemic {

struct TurnLimits {
  // The most positions carried on after each action. Below it, every distinct result is scored.
  int width = 60;
  // A card is spent only on a flight that replaces at least this many drives and shuttles.
  int shortest_flight = 3;
};

struct PlannedMove {
  Seat seat;
  Action action;
};

// Equal for boards that differ only in who has let a window go by.
std::uint64_t position_key(const Board& board);

// Makes a planned move, and opens no window.
void follow(const Pandemic& game, Board& board, PlannedMove move);

// Walks all the ways to play the rest of a turn. Nothing random happens before the draw, so orders
// of moves that reach the same board are merged and each board is scored once.
class TurnSearch {
 public:
  struct Node {
    float score;
    std::uint32_t trail;

    // The better node first. Ties go to the earlier, so no order depends on the standard library.
    bool operator<(const Node& other) const {
      return score != other.score ? score > other.score : trail < other.trail;
    }
  };

  TurnSearch(const Pandemic& game, TurnLimits limits);

  // The distinct ends of the turn. Only the seats in `own` take actions or play Airlift and
  // Government Grant; the other events change the odds, and are left to the caller.
  std::vector<Node>& run(const Board& root, Seats own, Evaluation& evaluation);
  [[nodiscard]] std::vector<PlannedMove> line(Node node) const;
  [[nodiscard]] Board board(Node node) const { return board_at(node.trail); }

 private:
  struct Link {
    std::uint32_t parent;
    PlannedMove move;
  };

  [[nodiscard]] Board board_at(std::uint32_t trail) const;
  void arrive(const Board& board, std::uint32_t trail);
  void branch(const Board& board, std::uint32_t trail);
  void try_move(const Board& board, std::uint32_t trail, PlannedMove move);
  bool worth_trying(const Board& board, Action action);
  void offer_events(std::vector<Node>& level);
  bool first_visit(std::uint64_t key);

  const Pandemic& game_;
  TurnLimits limits_;
  Board root_;
  Seats own_;
  Evaluation* evaluation_ = nullptr;
  // By the number of actions left.
  std::array<std::vector<Node>, kActionsPerTurn + 1> levels_;
  // The moves of all nodes, as a tree. Entry 0 is the root.
  std::vector<Link> trails_;
  // An open-addressed set of position keys; 0 is a free slot.
  std::vector<std::uint64_t> visited_;
  std::size_t visits_ = 0;
};

}  // namespace kibitz::pandemic
