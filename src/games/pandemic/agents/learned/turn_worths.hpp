#pragma once

#include <array>
#include <cstdint>

#include "games/pandemic/agents/evaluation/network_or_chosen.hpp"
#include "games/pandemic/agents/turns/key_table.hpp"

namespace kibitz::pandemic {

// The key under which a board's score is kept. It leaves out the actions left, and a pawn's move
// can be applied to it with `pawn_key` alone.
std::uint64_t travel_key(Board& board);
inline std::uint64_t pawn_key(Seat pawn, City city) {
  return mix_bits((pawn + 1U) * kMaxCities + static_cast<unsigned>(city));
}

// The cities worth a flight: those with two cubes, a station or a pawn, or where a card of an
// uncured colour can change hands.
Cities places_of_interest(const Pandemic& game, const Board& board);

// Where the pawn would clear cubes just by arriving, as the Medic does.
Cities cleared_on_arrival(const Board& board, Seat pawn);

// Scores the boards of one turn, each once. It also knows what single changes to the turn's first
// board are worth, in log-odds. Their sum is an estimate for a board that has several of them.
class TurnWorths {
 public:
  // A worth for each city, worked out when it is first needed.
  struct Table {
    ByCity<float> worth;
    Cities known;
  };

  TurnWorths(const Pandemic& game, const Network& network, const EvaluatorMaker* make_evaluator)
      : game_(game), evaluator_(game, network, make_evaluator) {}

  void begin(const View& view, const Board& first);
  [[nodiscard]] const Board& first() const { return first_; }
  [[nodiscard]] float first_score() const { return first_score_; }
  NetworkOrChosen& evaluator() { return evaluator_; }

  float score(const Board& board, std::uint64_t key);
  float score(Board board) { return score(board, travel_key(board)); }

  template <class Change>
  float of_change(Table& table, City city, Change change) {
    if (!table.known.contains(city)) [[unlikely]] {
      work_out(table, city, change);
    }
    return table.worth[city];
  }
  float of_place(Seat pawn, City city) {
    return of_change(places_[pawn], city, [&](Board& board) { board.pawns[pawn] = city; });
  }
  // Of spending a card that the player in turn holds on `board`. It is nearly always negative.
  float of_spending(const Board& board, City card);
  float of_spending_airlift(Seat holder);

 private:
  template <class Change>
  [[gnu::noinline]] void work_out(Table& table, City city, Change change) {
    Board board = first_;
    change(board);
    table.known.insert(city);
    table.worth[city] = score(board, travel_key(board)) - first_score_;
  }

  const Pandemic& game_;
  NetworkOrChosen evaluator_;
  Board first_;
  float first_score_ = 0;
  std::array<Table, kMaxPlayers> places_{};
  Table cards_{};
  KeyTable scores_;
};

}  // namespace kibitz::pandemic
