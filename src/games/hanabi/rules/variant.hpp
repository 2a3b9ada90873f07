#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/options.hpp"
#include "games/hanabi/rules/cards.hpp"

namespace kibitz::hanabi {

inline constexpr int kMaxTokens = 16;

struct Suit {
  // Empty for a place that the ruleset does not use.
  std::string_view name{};
  char letter = ' ';
  std::array<std::uint8_t, kRanks> copies{3, 2, 2, 2, 1};
  // Touched by every colour hint, and named by none. Such a suit comes last.
  bool wild = false;
};

struct Ruleset {
  std::string_view name;
  std::string_view hanab_live_name;
  std::array<Suit, kMaxSuits> suits;
};

std::span<const Ruleset> rulesets();

// What happens once the deck is empty.
enum class EndRule : std::uint8_t { kLastRound, kEarlyStop, kPlayOn, kAllOrNothing };

// The options, settled.
struct Variant {
  explicit Variant(const Options& options);

  [[nodiscard]] const Suit& suit(int index) const { return ruleset->suits[index]; }
  [[nodiscard]] bool has_last_round() const {
    return end_rule == EndRule::kLastRound || end_rule == EndRule::kEarlyStop;
  }

  const Ruleset* ruleset;
  int players;
  int hand_size;
  int tokens;
  int fuses;
  int first_seat;
  bool empty_hints;
  bool deck_plays;
  bool strikeout_keeps_score;
  EndRule end_rule;

  int suits = 0;
  // Colour hints are numbered as the suits that they name.
  int colors = 0;
  int deck_size = 0;
  Cards identities;
  Counts copies{};
  // By colour hint, a bit for each suit that it touches; and the reverse, by card.
  std::array<std::uint8_t, kMaxSuits> suits_touched{};
  Counts colors_touching{};
  std::array<Card, kMaxDeck> sorted_deck{};
};

}  // namespace kibitz::hanabi
