#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "games/pandemic/pandemic.hpp"

namespace kibitz::pandemic {

struct PlannedMove {
  Seat seat;
  Action action;
};

// Equal for boards that differ only in who has let a window go by. Never 0.
std::uint64_t position_key(const Board& board);

// Makes a planned move, and opens no window.
void follow(const Pandemic& game, Board& board, PlannedMove move);

// The lines of one search. A trail is the number of a line's last move, and 0 is the empty line.
class MoveTree {
 public:
  void clear() { links_.assign(1, {}); }

  [[nodiscard]] std::size_t size() const { return links_.size(); }

  std::uint32_t add(std::uint32_t trail, PlannedMove move) {
    links_.push_back({trail, move});
    return static_cast<std::uint32_t>(links_.size() - 1);
  }

  // Brings a board from trail `from` to the later trail `to`.
  void replay(const Pandemic& game, Board& board, std::uint32_t from, std::uint32_t to) const;
  [[nodiscard]] std::vector<PlannedMove> line(std::uint32_t trail) const;

 private:
  struct Link {
    std::uint32_t parent;
    PlannedMove move;
  };
  std::vector<Link> links_;
};

struct ScoredTrail {
  float score;
  std::uint32_t trail;

  // The better first. Ties go to the earlier, so no order depends on the standard library.
  bool operator<(const ScoredTrail& other) const {
    return score != other.score ? score > other.score : trail < other.trail;
  }
};

// Keeps the best `count` of the nodes from `first` on, in no order.
template <class Node>
void drop_all_but_best(std::vector<Node>& nodes, std::size_t first, int count) {
  const auto begin = nodes.begin() + static_cast<std::ptrdiff_t>(first);
  if (nodes.end() - begin <= count) return;
  std::nth_element(begin, begin + count, nodes.end());
  nodes.erase(begin + count, nodes.end());
}

// The same, in order.
template <class Node>
void keep_best(std::vector<Node>& nodes, std::size_t first, int count) {
  drop_all_but_best(nodes, first, count);
  std::sort(nodes.begin() + static_cast<std::ptrdiff_t>(first), nodes.end());
}

}  // namespace kibitz::pandemic
