#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "core/portable_math.hpp"
#include "core/rng.hpp"
#include "search/budget.hpp"
#include "search/duel.hpp"

// UCT that also proves wins and losses (MCTS-Solver; Winands, Björnsson and Saito). A simulation is
// one descent from the root, which adds one node and has it judged.

namespace kibitz {

// Gives each position the chance that its side to move wins. A judge that is quicker in bulk gets
// up to kBatch leaves at once; until then, each counts as a loss and so repels the next descent.
template <class J, class D>
concept LeafJudge =
    J::kBatch > 0 && requires(const J& judge, std::span<const typename D::Position> leaves,
                              std::span<float> chances, Rng& rng) { judge(leaves, chances, rng); };

template <Duel D>
class SolverMcts {
 public:
  using Position = typename D::Position;
  using Move = typename D::Move;

  struct Line {
    std::vector<Move> moves;
    std::uint32_t visits = 0;
    // The chance of a win: exactly 0 or 1 when proved.
    double value = 0;
    bool proved = false;
  };

  // Higher `exploration` revisits weak moves more. A tree of `tree_bytes` stops growing.
  SolverMcts(double exploration, std::size_t tree_bytes)
      : exploration_(static_cast<float>(exploration)),
        most_nodes_(tree_bytes / (sizeof(Node) + 2 * sizeof(float))) {}

  // The moves that were tried, best first. The game must not be over.
  template <LeafJudge<D> Judge>
  std::vector<Line> search(const Position& root, const Judge& judge, Budget budget, Rng& rng) {
    meter_ = Meter(budget);
    nodes_.clear();
    means_.clear();
    spreads_.clear();
    grow(1);
    expand(0, D::tactics(root).moves);
    std::array<Position, Judge::kBatch> leaves;
    std::array<std::uint32_t, Judge::kBatch> waiting{};
    std::array<float, Judge::kBatch> chances{};
    const auto finished = [&] {
      return nodes_[0].proof != Proof::kNone || nodes_[0].visits == UINT32_MAX ||
             (nodes_[0].visits > 0 && meter_.exhausted());
    };
    while (!finished()) {
      const std::size_t batch =
          std::min<std::size_t>(Judge::kBatch, 1 + meter_.spent() / kPatience);
      std::size_t count = 0;
      while (count < batch && !finished()) {
        meter_.spend(1);
        leaves[count] = root;
        const std::uint32_t leaf = descend(leaves[count], rng);
        if (nodes_[leaf].proof == Proof::kNone) {
          waiting[count++] = leaf;
        } else {
          back_up(leaf, nodes_[leaf].proof == Proof::kWins ? 1 : 0);
        }
      }
      judge(std::span<const Position>(leaves.data(), count), std::span(chances.data(), count), rng);
      for (std::size_t i = 0; i < count; ++i) back_up(waiting[i], 1 - chances[i]);
    }
    return lines();
  }

  // In the last search.
  [[nodiscard]] std::uint64_t simulations() const { return meter_.spent(); }

 private:
  // In the order of preference.
  enum class Proof : std::uint8_t { kLoses, kNone, kWins };

  // A move and the position after it. Results are those of the side that makes the move.
  struct Node {
    double wins = 0;
    std::uint32_t visits = 0;
    std::uint32_t parent = 0;
    std::uint32_t first_child = 0;
    std::uint8_t children = 0;
    // The children that have been visited come first.
    std::uint8_t tried = 0;
    Move move{};
    Proof proof = Proof::kNone;
  };

  // The leaves that wait for the judge are at most one in this many of all so far.
  static constexpr std::uint64_t kPatience = 8;
  // Children are stored in whole blocks, which `select` scans with vector instructions.
  static constexpr std::uint32_t kBlock = 8;
  static constexpr std::int32_t kPlaceMask = std::bit_ceil<unsigned>(D::kMaxMoves + kBlock) - 1;

  static std::uint32_t padded(std::uint32_t count) { return (count + kBlock - 1) & ~(kBlock - 1); }

  // A float's bits are a straight-line fit to its binary logarithm, within 0.09.
  static float rough_log(std::uint32_t count) {
    constexpr std::int32_t kOne = std::bit_cast<std::int32_t>(1.0F);
    constexpr auto kScale = static_cast<float>(kLn2 * 0x1p-23);
    return static_cast<float>(std::bit_cast<std::int32_t>(static_cast<float>(count)) - kOne) *
           kScale;
  }

  void grow(std::size_t count) {
    nodes_.resize(nodes_.size() + count);
    means_.resize(nodes_.size());
    spreads_.resize(nodes_.size());
  }

  void expand(std::uint32_t parent, const typename D::MoveSet& moves) {
    auto child = static_cast<std::uint32_t>(nodes_.size());
    nodes_[parent].first_child = child;
    nodes_[parent].children = static_cast<std::uint8_t>(moves.size());
    grow(padded(moves.size()));
    moves.for_each([&](Move move) {
      nodes_[child].parent = parent;
      nodes_[child++].move = move;
    });
  }

  // Plays on `position` down to a node that is new or proved, or that there is no room to expand.
  std::uint32_t descend(Position& position, Rng& rng) {
    ++nodes_[0].visits;
    for (std::uint32_t at = 0;;) {
      at = select(nodes_[at], rng);
      Node& node = nodes_[at];
      position = D::after(position, node.move);
      ++node.visits;
      spreads_[at] = 1 / std::sqrt(static_cast<float>(node.visits));
      update_mean(at);
      if (node.children > 0) continue;
      const auto tactics = D::tactics(position);
      if (tactics.settled()) {
        prove(at, tactics.standing == Standing::kLost ? Proof::kWins : Proof::kLoses);
        return at;
      }
      if (node.visits == 1 || nodes_.size() + padded(D::kMaxMoves) > most_nodes_) return at;
      expand(at, tactics.moves);
    }
  }

  // Never a proved child: one that loses scores 0, and one that wins has proved its parent.
  std::uint32_t select(Node& node, Rng& rng) {
    if (node.tried < node.children) {
      const std::uint32_t next = node.first_child + node.tried;
      std::swap(nodes_[next].move, nodes_[next + rng.below(node.children - node.tried)].move);
      ++node.tried;
      return next;
    }
    const float urge = exploration_ * std::sqrt(rough_log(node.visits));
    const float* means = &means_[node.first_child];
    const float* spreads = &spreads_[node.first_child];
    // Positive floats sort as their bits do, and the lowest bits can carry the child's place.
    std::int32_t best = 0;
    const auto count = static_cast<std::int32_t>(padded(node.children));
    for (std::int32_t i = 0; i < count; ++i) {
      const auto bits = std::bit_cast<std::int32_t>(means[i] + urge * spreads[i]);
      best = std::max(best, (bits & ~kPlaceMask) | i);
    }
    return node.first_child + (best & kPlaceMask);
  }

  void update_mean(std::uint32_t at) {
    const Node& node = nodes_[at];
    if (node.proof != Proof::kNone) return;
    means_[at] = static_cast<float>(node.wins) * spreads_[at] * spreads_[at];
  }

  void back_up(std::uint32_t at, float result) {
    for (; at != 0; at = nodes_[at].parent, result = 1 - result) {
      nodes_[at].wins += result;
      update_mean(at);
    }
  }

  // A move loses if one answer wins, and wins if every answer loses.
  void prove(std::uint32_t at, Proof proof) {
    for (;; at = nodes_[at].parent, proof = proof == Proof::kWins ? Proof::kLoses : Proof::kWins) {
      nodes_[at].proof = proof;
      means_[at] = spreads_[at] = 0;
      if (at == 0) return;
      const auto loses = [](const Node& node) { return node.proof == Proof::kLoses; };
      if (proof == Proof::kLoses &&
          !std::ranges::all_of(children(nodes_[nodes_[at].parent]), loses)) {
        return;
      }
    }
  }

  [[nodiscard]] std::span<const Node> children(const Node& node) const {
    return std::span(nodes_).subspan(node.first_child, node.children);
  }
  [[nodiscard]] std::span<const Node> tried_children(const Node& node) const {
    return children(node).first(node.tried);
  }

  static bool better(const Node& a, const Node& b) {
    return std::tie(a.proof, a.visits, a.wins) > std::tie(b.proof, b.visits, b.wins);
  }

  [[nodiscard]] std::vector<Line> lines() const {
    std::vector<const Node*> choices;
    for (const Node& node : tried_children(nodes_[0])) choices.push_back(&node);
    std::ranges::sort(choices, [](const Node* a, const Node* b) {
      return better(*a, *b) || (!better(*b, *a) && a < b);
    });
    std::vector<Line> lines;
    for (const Node* first : choices) {
      const Node& choice = *first;
      Line line{{choice.move}, choice.visits, choice.wins / choice.visits};
      line.proved = choice.proof != Proof::kNone;
      if (line.proved) line.value = choice.proof == Proof::kWins ? 1 : 0;
      for (const Node* node = first; node->tried > 0;) {
        node = &*std::ranges::min_element(tried_children(*node), better);
        line.moves.push_back(node->move);
      }
      lines.push_back(std::move(line));
    }
    return lines;
  }

  float exploration_;
  std::size_t most_nodes_;
  std::vector<Node> nodes_;
  // Beside each node, what `select` reads: its share of wins, and 1 / sqrt(visits).
  std::vector<float> means_;
  std::vector<float> spreads_;
  Meter meter_;
};

}  // namespace kibitz
