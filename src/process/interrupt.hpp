#pragma once

#include <stdexcept>

// Ending in good order on Ctrl-C.

namespace kibitz {

// From now on the first SIGINT, SIGTERM or SIGHUP only makes `interrupted` true. A second of the
// same kind ends the program at once.
void catch_interrupts();

bool interrupted();
// For a host that handles signals itself.
void set_interrupted(bool value);

// Thrown, once `interrupted` is true, by whatever waits for a child process or a person. The game
// in progress has no result.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

}  // namespace kibitz
