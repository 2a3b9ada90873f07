#pragma once

#include <array>
#include <string>
#include <vector>

#include "process/program.hpp"

// The command line of the original GameMaster.

namespace kibitz {

struct RelayFlags {
  bool help = false;
  // The master, then the two players.
  std::array<Program, 3> programs{};
  // Kibitz's own additions, such as --move-time, each followed by its value.
  std::vector<std::string> others{};
  // What was passed over or put right.
  std::vector<std::string> warnings{};
};

// `others` names the additions that are accepted. Throws InputError.
RelayFlags read_relay_flags(const std::vector<std::string>& words,
                            const std::vector<std::string>& others);

}  // namespace kibitz
