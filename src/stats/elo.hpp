#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "stats/statistics.hpp"

// Logistic Elo: a lead of 400 is odds of ten to one.

namespace kibitz {

// How often each of some evenly spaced scores from 0 to 1 came up: losses, draws and wins, or the
// five totals of a pair of games.
using ScoreCounts = std::span<const double>;

double expected_score(double elo);
// The inverse, for a score between 0 and 1.
double elo_of_score(double score);

// A game that neither side won, as when both forfeit, is rated as a draw.
inline double rated_points(double own, double other) { return (1 + own - other) / 2; }

// One player's lead over another.
struct MatchElo {
  Estimate elo;
  // The lead in standard deviations of a game, scaled to resemble Elo.
  double normalized = 0;
  // The chance that the lead is real, under a flat prior.
  double superiority = 0.5;
};
// Finite for any counts: a clean sweep is rated as if half a sample had gone the other way.
MatchElo match_elo(ScoreCounts counts);

// All the games between two players.
struct Encounter {
  std::size_t first = 0;
  std::size_t second = 0;
  double games = 0;
  // The first player's.
  double points = 0;
  // The variance of `points` over what independent games without draws would give.
  double dispersion = 1;
};

// Bradley-Terry ratings with a mean of zero. Each player is given one drawn game against an average
// player, which keeps the rating of an unbeaten one finite. The intervals are for comparing the
// players with each other.
std::vector<Estimate> fit_ratings(std::size_t players, std::span<const Encounter> encounters);

}  // namespace kibitz
