#pragma once

#include <string>
#include <string_view>

#include "games/hanabi/agents/habits/habits.hpp"
#include "games/hanabi/rules/cards.hpp"

namespace kibitz::hanabi {

// How well each habit has explained one player's moves. Only the ratios matter.
class Impression {
 public:
  template <class T>
  using ByReading = std::array<T, kReadings.size()>;
  using ByGiving = std::array<double, kGivings.size()>;
  using ReadingFits = ByReading<std::array<double, kDiscardings>>;

  // Of a stranger.
  Impression();

  // These take in one move.
  void weigh_reading(const ReadingFits& chances);
  void weigh_giving(const ByGiving& chances);
  // For a misplay that the H-Group's conventions did not ask for. Such a player gets far less
  // benefit of the doubt from then on.
  void note_blunder();

  // The probability of each way to give hints.
  [[nodiscard]] ByGiving giving() const;
  // The probability of each reading and way to discard, for a player who gives hints so.
  [[nodiscard]] ReadingFits reading(std::size_t style) const;

  // A letter for each habit, short enough for a SPEC.
  [[nodiscard]] std::string text() const;
  // Throws InputError.
  static Impression from_text(std::string_view text);

 private:
  ReadingFits reading_{};
  ByGiving giving_{};
  double benefit_ = 1;
};

// By seat.
using Impressions = std::array<Impression, kMaxPlayers>;

// The texts of the first seats' impressions, joined by "+"; or nothing, for strangers.
std::string impressions_text(const Impressions& impressions, int seats);
// Throws InputError.
Impressions parse_impressions(std::string_view text);

}  // namespace kibitz::hanabi
