#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// Each outside program runs under a supervisor: a fork of ours that starts it, watches its memory,
// and in the end kills it with all its descendants. The supervisor acts when our end of its socket
// closes, so it needs no help from us, even after kill -9. On Linux it adopts orphans, so that a
// process cannot slip away by leaving its process group.

namespace kibitz {

struct Restrictions;

// All made before the fork, since the supervisor may not allocate.
struct SupervisorOrders {
  const char* file;
  char* const* words;
  char* const* variables;
  // Empty to stay where we are.
  const char* folder;
  // The program's stdin, stdout and stderr, then the supervisor's socket. Each is above 3.
  std::array<int, 4> files;
  std::size_t memory_bytes;
  const Restrictions* restrictions;
  // See read_follower.hpp.
  bool followed = false;
};

// Sent once on the socket, when the program and its descendants are gone.
struct SupervisorReport {
  enum class Reason : std::uint8_t {
    kSupervisorLost,
    kNotStarted,
    kEnded,
    kStopped,
    kMemory,
    kProcesses,
    kFiles
  };

  Reason reason = Reason::kSupervisorLost;
  // An errno value if it did not start, else its wait status.
  int status = 0;
  double cpu_seconds = 0;
};

// Call it in a new fork, with every signal blocked.
[[noreturn]] void run_supervisor(const SupervisorOrders& orders);

}  // namespace kibitz
