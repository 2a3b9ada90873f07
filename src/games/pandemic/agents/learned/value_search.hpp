#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "games/pandemic/agents/learned/turn_worths.hpp"
#include "games/pandemic/agents/turns/key_table.hpp"
#include "games/pandemic/agents/turns/move_tree.hpp"

namespace kibitz::pandemic {

// What a seat may do and spend.
struct SearchOptions {
  // The most boards carried on after each action.
  int width = 24;
  // Sampled futures that judge an event after the draw.
  int futures = 6;
  bool shares = true;
  bool plays_events = true;
  // What eval= names, if that is not the network.
  const EvaluatorMaker* make_evaluator = nullptr;
};

// Finds the best ends of a turn by the network's score, one action after another.
//
// Most moves only carry a pawn, and running the network on them all would be most of the cost. So
// their score is estimated, from what the pawn's new place and the card spent are worth on the
// first board. Only moves that do something else, and the most promising ends, get a true score.
class ValueSearch {
 public:
  using End = ScoredTrail;

  ValueSearch(const Pandemic& game, const Network& network, SearchOptions search_options);

  // Distinct ends, the best first. Only the seats in `own` act or play Airlift and Government
  // Grant.
  const std::vector<End>& run(const View& view, Seats own);
  [[nodiscard]] std::vector<PlannedMove> line(End end) const { return tree_.line(end.trail); }
  [[nodiscard]] Board board(End end) const;
  // It looks at the view of the last run.
  NetworkOrChosen& evaluator() { return worths_.evaluator(); }

 private:
  // A board that has been reached but not yet built.
  struct Lead {
    // The score, plus what the next action there may gain.
    float rank;
    float score;
    std::uint32_t trail;
    std::uint32_t parent;
    bool exact;

    bool operator<(const Lead& other) const {
      return rank != other.rank ? rank > other.rank : trail < other.trail;
    }
  };
  // Where the player in turn would find something to do.
  struct ActionTargets {
    Cities cubes;
    Cities sharing;
    Cities curing;
  };
  struct Node {
    Board board;
    ActionTargets targets;
    std::uint64_t key;
    float score;
    std::uint32_t trail;
    bool exact;
  };
  // One way for a pawn to get to any of some cities.
  struct Travel {
    Seat pawn;
    Cities to;
    // What the card or event is worth, negated, and a key for it.
    float cost;
    std::uint64_t spent;
    int actions;
    // The moves before the last, and who makes the last with which verb.
    std::uint32_t trail;
    Seat seat;
    Verb verb;
  };

  void build(std::vector<Lead>& leads, int count);
  void expand(std::uint32_t index);
  void travel(std::uint32_t index, Seat pawn, std::uint32_t trail, Cities places);
  void fly_expert(std::uint32_t index, Cities places);
  void offer_events(std::uint32_t first);
  void offer_airlift(std::uint32_t index, Seat holder, bool promising);
  void offer_grant(std::uint32_t index, Seat holder, bool promising);
  void take(std::uint32_t index, const Travel& travel);
  void try_move(std::uint32_t index, Board board, std::uint32_t trail, PlannedMove move);
  void arrive(std::uint32_t index, Board& board, std::uint32_t trail);
  void collect_ends(int count);

  Cities first_visits(std::uint64_t key, int actions_left, Cities places);
  bool first_visit(std::uint64_t key, int actions_left, City place);
  [[nodiscard]] ActionTargets targets_of(const Board& board) const;
  float action_bonus(const ActionTargets& targets, City city);

  const Pandemic& game_;
  SearchOptions search_options_;
  TurnWorths worths_;
  Seats own_;
  bool won_ = false;
  TurnWorths::Table treatments_{};
  // By the number of actions left.
  std::array<std::vector<Lead>, kMaxActions + 1> leads_;
  std::vector<Node> nodes_;
  std::vector<End> ends_;
  MoveTree tree_;
  // For each board less the pawn in turn: where that has stood.
  BasicKeyTable<Cities> visited_;
};

}  // namespace kibitz::pandemic
