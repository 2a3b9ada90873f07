#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "games/pandemic/agents/evaluation/network_or_chosen.hpp"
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

// The cities worth a flight: those with two cubes, a station or a pawn, or where a card of an
// uncured colour can change hands.
Cities places_of_interest(const Pandemic& game, const Board& board);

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
  NetworkOrChosen& evaluator() { return evaluator_; }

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
  struct Trip {
    Seat pawn;
    City to;
    // What the card or event is worth, negated, and a key for it.
    float cost;
    std::uint64_t spent;
    int actions;
    // The moves before the last, and the last.
    std::uint32_t trail;
    PlannedMove move;
  };
  // Changes of score from the first board, each worked out when it is first needed.
  struct Worths {
    ByCity<float> worth;
    Cities known;
  };

  void build(std::vector<Lead>& leads, int count);
  void expand(std::uint32_t index);
  void travel(std::uint32_t index, Seat pawn, std::uint32_t trail, Action action, Cities places);
  void dispatch(std::uint32_t index, Action action, Cities places);
  void fly_expert(std::uint32_t index, Cities places);
  void offer_events(std::uint32_t first);
  void offer_airlift(std::uint32_t index, Seat holder, bool promising);
  void offer_grant(std::uint32_t index, Seat holder, bool promising);
  void take_trip(std::uint32_t index, const Trip& trip);
  void try_move(std::uint32_t index, Board board, std::uint32_t trail, PlannedMove move);
  void arrive(std::uint32_t index, Board& board, std::uint32_t trail);
  void collect_ends(int count);

  bool first_visit(std::uint64_t key, int actions_left);
  float true_score(const Board& board, std::uint64_t key);
  template <class Change>
  float worth(Worths& worths, City city, Change change);
  float place_worth(Seat pawn, City city);
  float card_cost(const Board& board, City card);
  [[nodiscard]] ActionTargets targets_of(const Board& board) const;
  float action_bonus(const ActionTargets& targets, City city);

  const Pandemic& game_;
  SearchOptions search_options_;
  NetworkOrChosen evaluator_;
  Board root_;
  float root_score_ = 0;
  Seats own_;
  bool won_ = false;
  std::array<Worths, kMaxPlayers> places_{};
  Worths cards_{};
  Worths treatments_{};
  // By the number of actions left.
  std::array<std::vector<Lead>, kMaxActions + 1> leads_;
  std::vector<Node> nodes_;
  std::vector<End> ends_;
  MoveTree tree_;
  KeyTable visited_;
  KeyTable scores_;
};

}  // namespace kibitz::pandemic
