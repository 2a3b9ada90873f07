#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/json_fwd.hpp"
#include "core/match.hpp"

// A game's extension: following a game that is played with real cards. It starts from the game's
// option `position`, and goes on by entries. An entry is a move, or "card NAME" for a card that
// the last move turned.

namespace kibitz {

// The card that must be entered before the last move can be finished.
struct CardQuestion {
  struct Option {
    std::string card;
    double chance = 0;
  };

  // The game's name for the deck, and a question for people.
  std::string deck;
  std::string text;
  // Only those that are possible, the likeliest first.
  std::vector<Option> options{};
};

struct FollowedGame {
  // Its draws give the cards that were entered. It leaves out a move that still lacks a card.
  History history;
  std::optional<CardQuestion> question{};
  // What to do on the real board, in order, for the cards of the latest turn.
  std::vector<std::string> instructions{};
  // The entries that remain when the last one that a player would count is taken back.
  std::size_t undo_to = 0;
};

struct RealTable {
  // Throws InputError, naming the entry, unless each is possible.
  FollowedGame (*follow)(const Rules& rules, std::span<const std::string> entries);
  // As the option `position` reads it, in several lines. Empty where no position can stand.
  std::string (*position)(const Match& match);
  // What the board's set-up page must know of the box.
  Json (*box)(const GameType& game);
};

}  // namespace kibitz
