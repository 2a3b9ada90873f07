#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

// What an outside program may use.

namespace kibitz {

struct Limits {
  // Wall-clock time for a move. Under an outside master, the longest that a game may stand still.
  double move_seconds = 30;
  // For starting and giving a first answer; see start_limit.
  std::optional<double> start_seconds{};
  // Resident memory of the program and all its descendants, with shared pages counted once.
  // Enforced on Linux only.
  int memory_mb = 2048;
  // Bots that Kibitz builds from a file or folder are built and run in the sandbox.
  bool sandbox = true;

  [[nodiscard]] double start_limit() const {
    return start_seconds.value_or(std::clamp(10 * move_seconds, 5.0, 10.0));
  }
};

// Between two moves. More is a flood, and forfeits.
inline constexpr std::size_t kMaxOutputBytes = std::size_t{1} << 20;
inline constexpr std::size_t kMaxOutputLines = 10'000;
inline constexpr std::size_t kMaxStderrBytes = std::size_t{64} << 20;

// In the sandbox. Its files may take as much room as its memory, and at least this.
inline constexpr int kLeastFileMegabytes = 64;
inline constexpr int kMaxProcesses = 256;

// Of a longer log, the start and the end are kept.
inline constexpr std::size_t kMaxLogBytes = std::size_t{256} << 10;

// The causes of forfeits, which reports group by.
namespace cause {
inline constexpr const char* kBuild = "failed build";
inline constexpr const char* kStart = "did not start";
inline constexpr const char* kName = "bad name";
inline constexpr const char* kCrash = "crash";
inline constexpr const char* kException = "exception";
inline constexpr const char* kQuit = "quit";
inline constexpr const char* kTimeout = "timeout";
inline constexpr const char* kMemory = "memory";
inline constexpr const char* kFlood = "output flood";
inline constexpr const char* kProtocol = "broke the protocol";
inline constexpr const char* kIllegal = "illegal move";
}  // namespace cause

}  // namespace kibitz
