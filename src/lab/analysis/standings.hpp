#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "lab/store/results.hpp"
#include "stats/elo.hpp"

// What a tournament shows, over all of its settings.

namespace kibitz::lab {

struct Tally {
  std::uint64_t wins = 0;
  std::uint64_t draws = 0;
  std::uint64_t losses = 0;

  void add(double payoff) { ++(payoff > 0.5 ? wins : payoff < 0.5 ? losses : draws); }
  [[nodiscard]] std::uint64_t games() const { return wins + draws + losses; }
  [[nodiscard]] double points() const { return static_cast<double>(2 * wins + draws) / 2; }
  [[nodiscard]] double score() const {
    return games() == 0 ? 0 : points() / static_cast<double>(games());
  }
};

// One player's forfeits of one cause.
struct Forfeits {
  std::uint64_t count = 0;
  // Of the first.
  std::string opponent{};
  std::string detail{};
};

struct Standing {
  Member member;
  // Equal ratings share a rank. A ceiling has none: 0.
  int rank = 0;
  Estimate elo{};
  Tally all{};
  std::array<Tally, 2> by_seat{};
  // By Cell::settings_text, and by the opponent's name.
  std::map<std::string, Tally> by_setting{};
  std::map<std::string, Tally> against{};
  std::map<std::string, Forfeits> forfeits_by_cause{};
  std::uint64_t forfeits = 0;
  // Games that repeat an earlier one move for move.
  std::uint64_t duplicates = 0;
  // Means over its games; a measure taken by seat is for its own.
  double cpu_seconds = 0;
  double turns = 0;
  std::vector<double> measures{};

  [[nodiscard]] std::string label() const {
    return member.ceiling ? member.name + " (ceiling)" : member.name;
  }
};

// The games between two players, as the first of them sees them.
struct Pairing {
  std::string first;
  std::string second;
  Tally tally{};
  std::uint64_t duplicates = 0;
  Estimate elo{};
  // By deal: the points over one half that it took from each seat, summed over the settings.
  std::vector<std::array<double, 2>> leads{};
};

struct Standings {
  // The best first, and the ceilings after all the others.
  std::vector<Standing> players;
  // The better player of each first.
  std::vector<Pairing> pairings;
  std::uint64_t games = 0;
  std::uint64_t duplicates = 0;
};

Standings standings_of(const Results& results);

}  // namespace kibitz::lab
