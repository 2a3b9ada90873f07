#pragma once

#include <sys/types.h>

#include <cstddef>

// What Linux tells about a process's descendants and files. Elsewhere there seem to be none.
// Nothing here allocates, so it is safe after a fork.

namespace kibitz {

struct TreeUsage {
  int processes = 0;
  // A shared page counts once for each process, so this is quick to read and may be too high.
  std::size_t resident_bytes = 0;
  // Descendants that have ended and been waited for count too.
  double cpu_seconds = 0;
  // Some thread is computing, waiting for a core, or waiting for the disk.
  bool busy = false;
};

// Leaves out `root` itself.
TreeUsage usage_below(pid_t root);

// Resident memory with each shared page divided among its users. It takes milliseconds for each
// gigabyte.
std::size_t proportional_bytes_below(pid_t root);

// True as well if the folder is nested absurdly deep, or a part of it has been made unreadable.
bool folder_exceeds(const char* folder, std::size_t bytes);

void kill_own_children();

}  // namespace kibitz
