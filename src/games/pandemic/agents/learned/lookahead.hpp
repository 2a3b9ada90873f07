#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "games/pandemic/agents/learned/after_draw.hpp"
#include "games/pandemic/agents/learned/futures.hpp"
#include "games/pandemic/agents/learned/quick_turn.hpp"

namespace kibitz::pandemic {

struct LookaheadOptions {
  // Playouts for each choice, shared among the candidates. 0 leaves it to the network.
  int playouts = 0;
  int candidates = 32;
  // Turns in a playout, and the width of their search. With no turn, a playout is a few draws.
  int depth = 3;
  int playout_width = 20;
  // How far the playouts overrule the network, from 0 to 1.
  double trust = 0.95;
  // An end is dropped once it trails by this chance, over the root of its playouts so far. With 1,
  // every test runs its course.
  double margin = 1;
};

// What makes a whole game take about a second with the default options.
int playouts_for_a_second(const Pandemic& game);

// An end of the turn and the line that leads there.
struct Candidate {
  Board board;
  std::vector<PlannedMove> line;
  // Of a win.
  double chance;
};

// At most `count` of the ends of `search`'s last run: those that deserve a closer look.
std::vector<Candidate> shortlist(const ValueSearch& search,
                                 const std::vector<ValueSearch::End>& ends, int count);

// Tests the network's favourite ends of a turn by playing on from each over the same futures,
// dropping the worse half of them after each round (Karnin, Koren and Somekh). The fewer are left,
// the further it plays: a later turn tells as much as the first, but takes many more playouts to.
class Lookahead {
 public:
  // Futures that are only coasted through, for each that is played out. They cost a fiftieth.
  static constexpr int kCoastsPerPlayout = 4;

  Lookahead(const Pandemic& game, const Network& network, const LookaheadOptions& lookahead,
            SearchOptions search_options);

  // Gives the candidates better chances, and puts them in order. `decks` is the true state for a
  // ceiling, and otherwise null.
  void rank(std::vector<Candidate>& candidates, const View& view, const State* decks, Rng& rng);

 private:
  // The steps of a playout. Each changes the chance of a win, and its mean change is believed
  // according to its own noise.
  enum Step : std::uint8_t { kDraw, kFirstTurn, kSecondTurn, kLaterTurns, kSteps };
  using BySteps = std::array<double, kSteps>;

  struct Trial {
    Candidate candidate;
    double opinion = candidate.chance;
    // Sums over its playouts.
    BySteps changes{};
  };
  // What all candidates meet.
  struct Test {
    Futures to_play;
    Futures to_coast;
    const State* decks;
    Rng& rng;
    // How often each step has been taken.
    BySteps counts{};
  };

  void run_round(std::span<Trial> trials, int playouts, int depth, Test& test);
  void coast_once(std::span<Trial> trials, Test& test);
  void play_once(std::span<Trial> trials, int depth, Test& test);
  double luck_of_draw(const State& state, const Chance& chance, std::uint64_t seed);
  BySteps playout(State state, std::uint64_t seed, int depth, bool knows_decks);

  const Pandemic& game_;
  LookaheadOptions options_;
  QuickTurn search_;
  AfterDraw after_draw_;
  NetworkOrChosen evaluator_;
};

}  // namespace kibitz::pandemic
