#pragma once

#include <sys/types.h>

#include <cstddef>

// What Linux tells about a process's descendants. Elsewhere there seem to be none. Nothing here
// allocates, so it is safe after a fork.

namespace kibitz {

struct TreeUsage {
  int processes = 0;
  std::size_t resident_bytes = 0;
  // Descendants that have ended and been waited for count too.
  double cpu_seconds = 0;
  // Some thread is computing, waiting for a core, or waiting for the disk.
  bool busy = false;
};

// Leaves out `root` itself.
TreeUsage usage_below(pid_t root);

void kill_own_children();

}  // namespace kibitz
