#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/match.hpp"
#include "games/pandemic/pandemic.hpp"
#include "games/pandemic/rules/journal.hpp"

namespace kibitz::pandemic {

// A card that a move turns, and that must be named before the move can go on.
struct WantedCard {
  enum class Source : std::uint8_t { kPlayerDeck, kInfectionTop, kInfectionBottom, kForecast };

  Source source;
  // All that it can be. There are at least two.
  std::vector<Card> options{};
  // The chance that it is an epidemic. The other options share the rest equally.
  double epidemic_chance = 0;
  // Counted from 1, among this draw's cards or the Forecast's.
  int number = 0;
};

// A game from a position, whose decks are stacked as they are drawn from, so that the cards of a
// real table come up. The order of the cards that nobody has seen is arbitrary.
class StackedGame {
 public:
  struct Attempt {
    // Nothing if the move was made.
    std::optional<WantedCard> wanted{};
    // What happened, up to that card.
    std::vector<Journal::Entry> journal{};
    // How many of the given cards were turned.
    std::size_t used = 0;
  };

  explicit StackedGame(const Pandemic& game);

  [[nodiscard]] const Board& board() const { return now_.state.board; }
  // Makes a legal move, with `cards` for those that it turns and that could be more than one.
  // Changes nothing if one is missing. Throws InputError for a card that cannot come there.
  Attempt attempt(Action move, std::span<const Card> cards);
  [[nodiscard]] History history() const;

 private:
  struct Decks {
    State state;
    Tape tape;
  };
  // A shuffled infection pile: its place among the draws, and its cards that are still unseen.
  struct Shuffle {
    std::size_t draw;
    Cities unseen;
  };
  class Turning;

  const Pandemic& game_;
  Decks now_;
  std::vector<Shuffle> shuffles_;
  Board opening_;
  std::size_t player_deck_draw_ = 0;
  History history_;
};

}  // namespace kibitz::pandemic
