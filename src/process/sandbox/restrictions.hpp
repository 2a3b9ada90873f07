#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "process/program.hpp"

// What a sandboxed program's process gives up between fork and exec.

namespace kibitz {

struct Restrictions {
  Sandbox sandbox = Sandbox::kNone;
  // Files and folders. A symbolic link stands for itself, and not for what it leads to.
  std::vector<std::string> readable{};
  // The scratch folder comes first.
  std::vector<std::string> writable{};
  // For each of those.
  std::size_t file_bytes = 0;
};

// It does not allocate. False, with errno set, if the process must not go on.
bool restrict_this_process(const Restrictions& restrictions);

// Earlier versions of Landlock let a program signal any process of its user.
bool landlock_suffices();

}  // namespace kibitz
