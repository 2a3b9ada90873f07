#pragma once

#include <span>
#include <vector>

#include "games/pandemic/agents/learned/after_draw.hpp"
#include "games/pandemic/agents/learned/futures.hpp"

namespace kibitz::pandemic {

struct LookaheadOptions {
  // Playouts for each choice, shared among the candidates. 0 leaves it to the network.
  int playouts = 0;
  int candidates = 24;
  // Turns in a playout, and the width of their search.
  int depth = 2;
  int playout_width = 8;
  // How far the playouts overrule the network, from 0 to 1.
  double trust = 0.95;
  // An end is dropped once it trails by this chance, over the root of its playouts so far. With 1,
  // every test runs its course.
  double margin = 1;
};

// An end of the turn and the line that leads there.
struct Candidate {
  Board board;
  std::vector<PlannedMove> line;
  // Of a win.
  double chance;
};

// Tests the network's favourite ends of a turn by playing on from each over the same futures,
// dropping the worse half of them after each round (Karnin, Koren and Somekh).
class Lookahead {
 public:
  Lookahead(const Pandemic& game, const Network& network, const LookaheadOptions& lookahead,
            SearchOptions search_options);

  // The ends of `search`'s last run that deserve the test.
  [[nodiscard]] std::vector<Candidate> shortlist(const ValueSearch& search,
                                                 const std::vector<ValueSearch::End>& ends) const;
  // Gives the candidates better chances, and puts them in order. `decks` is the true state for a
  // ceiling, and otherwise null.
  void rank(std::vector<Candidate>& candidates, const View& view, const State* decks, Rng& rng);

  // Each candidate's mean chance over `playouts` futures, with no regard to the network's opinion.
  std::vector<double> measure(const std::vector<Candidate>& candidates, const View& view, Rng& rng);

 private:
  // The chance of a win after a playout's first turn, and after its last.
  struct Returns {
    double first = 0;
    double last = 0;
  };

  struct Trial {
    Candidate candidate;
    double opinion = candidate.chance;
    // Sums over its playouts.
    double coasted = 0;
    Returns played{};
  };
  // The futures that all candidates meet.
  struct SharedFutures {
    Futures to_play;
    Futures to_coast;
  };

  void play_once(std::span<Trial> trials, SharedFutures& futures, const State* decks, Rng& rng);
  double coasting_chance(State state, Chance chance);
  Returns playout(State state, std::uint64_t seed, bool knows_decks);

  const Pandemic& game_;
  LookaheadOptions options_;
  ValueSearch search_;
  AfterDraw after_draw_;
  NetworkOrChosen evaluator_;
};

}  // namespace kibitz::pandemic
