#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/play.hpp"
#include "process/file_reads.hpp"

namespace kibitz::lab {

// The ending of a game that an outside master failed to decide through no known fault of a player.
// It counts for nobody.
inline constexpr std::string_view kNoResult = "no result";

// Text kept beside a game, such as what a bot wrote to stderr.
struct GameLog {
  // The seat that it came from, kTranscript, or marks_of a seat.
  int seat = 0;
  std::string text;

  static constexpr int kTranscript = -1;
  // Stands for the entry that divides a seat's log by step; see BoundedLog::marks.
  static constexpr int marks_of(int seat) { return -2 - seat; }
  bool operator==(const GameLog&) const = default;
};

// Something that a player's program read.
struct PlayerRead {
  // From reader_name, or kMasterReader.
  std::string reader;
  FileRead read;
};

// One finished game, on its way from a worker to a store or back from one.
struct GameRow {
  // The cell's place in the plan.
  std::uint32_t cell = 0;
  std::uint32_t deal = 0;
  Result result{};
  // Child processes included.
  double cpu_seconds = 0;
  // Only in tournaments.
  std::vector<double> seat_cpu_seconds{};
  // From pack_history. Under an outside master, a digest of the moves.
  std::string history{};
  std::vector<GameLog> logs{};
  // Those that came with no earlier row of the same worker. A store keeps them apart from games.
  std::vector<PlayerRead> reads{};
};

}  // namespace kibitz::lab
