#pragma once

#include <vector>

#include "bots/submissions/bot_recipe.hpp"

// C and C++ projects.

namespace kibitz {

// Its sources and headers. None unless a source has a main function.
Paths native_files(const Project& project);

// By the project's own Makefile and CMakeLists.txt, as far as it has them.
std::vector<BuildAttempt> build_system_attempts(const Project& project);

// Those, and then from its main and what that includes. Throws InputError if there is neither a
// build system nor a way to tell which main is meant.
std::vector<BuildAttempt> native_attempts(const Project& project, const Protocols& offered);

}  // namespace kibitz
