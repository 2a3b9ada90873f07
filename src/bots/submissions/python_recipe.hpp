#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bots/submissions/bot_recipe.hpp"

// Python files are only read here. None is run outside the sandbox. InputError is thrown
// if there are several to choose from.

namespace kibitz {

// For a program that speaks a protocol itself.
std::vector<BuildAttempt> python_attempts(const Project& project, const Paths& sources,
                                          const Protocols& offered);

// Whether they do their own reading, as no agent's class does.
bool reads_stdin(const Project& project, const Paths& sources, const Protocols& offered = {});

// FILE:CLASS, if the sources have a class that a py: SPEC could name.
std::optional<std::string> python_agent(const Project& project, const Paths& sources);

}  // namespace kibitz
