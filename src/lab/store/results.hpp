#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lab/store/archive.hpp"

// The outcomes of many games, merged from their stores and small enough to hold in memory.

namespace kibitz::lab {

struct GameResult {
  std::uint32_t deal;
  std::int32_t turns;
  // Places in Results::endings and Results::tag_lists.
  std::uint32_t ending;
  std::uint32_t tags;
  double score;
  // Stands for the moves and luck of the game.
  std::uint64_t course;
  // Of the first two seats.
  std::array<float, 2> payoffs;
  std::array<float, 2> seat_cpu_seconds;
  float cpu_seconds;
  // Where its measures begin in CellResults::measures.
  std::uint32_t measures;

  [[nodiscard]] bool won(Seat seat = 0) const { return payoffs[seat] >= 1; }
  [[nodiscard]] double points(Seat seat) const {
    return rated_points(payoffs[seat], payoffs[1 - seat]);
  }
};

struct CellResults {
  Cell cell;
  // In the order of the deals.
  std::vector<GameResult> games{};
  std::vector<float> measures{};
  // By deal.
  std::map<std::uint32_t, Fault> faults{};
};

struct Results {
  Header header;
  std::vector<CellResults> cells{};
  std::vector<std::string> endings{};
  std::vector<std::vector<std::string>> tag_lists{};
  // The test, where the header asks for one. Games after its verdict are left out.
  std::optional<SprtState> sprt{};
  // Gaps and overlaps, in words.
  std::vector<std::string> warnings{};

  [[nodiscard]] std::uint64_t games() const;
  // The value of GameInfo::measures[index], for `seat` if it is taken by seat.
  [[nodiscard]] float measure(const CellResults& cell, const GameResult& game, std::size_t index,
                              Seat seat) const;
};

// Every current game of the archive.
Results load_results(const Archive& archive);
// Only the games that one shard of a plan asks for.
Results load_results(const Archive& archive, const Plan& plan, Shard shard);

}  // namespace kibitz::lab
