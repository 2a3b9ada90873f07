#pragma once

#include <optional>
#include <utility>

#include "games/pandemic/agents/learned/value_search.hpp"

namespace kibitz::pandemic {

// True for playing One Quiet Night, Forecast or Resilient Population.
inline bool changes_odds(Move move) {
  return move.verb == Verb::kPlay && move.as<Event>() != Event::kGovernmentGrant;
}

// The decisions between a turn's draw and the next turn: discards, the events that can replace one,
// and the events that change the infections. Each is judged by the network's view of the next turn.
class AfterDraw {
 public:
  AfterDraw(const Pandemic& game, const Network& network, SearchOptions search_options)
      : game_(game),
        search_options_(search_options),
        evaluator_(game, network, search_options.make_evaluator) {}

  // Whether the board's decision is one of these.
  static bool covers(const Board& board) {
    return board.stage > Stage::kDraw || board.choice == Choice::kForecast ||
           board.choice == Choice::kRemove;
  }

  Action decide(const View& view, Rng& rng);
  // Plays from the end of a turn's actions to the start of the next turn, deciding for all seats.
  void play_out(State& state, Chance& chance, Rng& rng);
  // The chance of a win after one of the legal moves. Nothing in the middle of a Forecast, or
  // while the turn has actions left.
  std::optional<float> chance_of_move(const View& view, Action move, std::uint64_t seed);

 private:
  struct Option {
    float score;
    Action first_move;
    Board board;
  };

  void look_at_next_turn(const View& view);
  Option best_move(const Board& board);
  // The mean chance of a win over sampled infections, with no further event played.
  float chance_after(const View& view, std::uint64_t seed);
  float chance_after(Event event, View view, std::uint64_t seed);
  std::pair<float, City> best_removal(const View& view, std::uint64_t seed);
  Action next_in_forecast(const View& view, Rng& rng);
  void put_mildest_on_top(State& state, int skipped, int count) const;

  const Pandemic& game_;
  SearchOptions search_options_;
  NetworkOrChosen evaluator_;
};

}  // namespace kibitz::pandemic
