#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bots/submissions/bot_recipe.hpp"

namespace kibitz {

// Throws InputError if it cannot tell which of the sources to run.
std::vector<BuildAttempt> java_attempts(const Project& project, const Paths& sources);

// The name that javac needs for a file with this source, if it has a public class.
std::optional<std::string> java_file_name(const std::string& source);

}  // namespace kibitz
