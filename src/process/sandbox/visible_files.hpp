#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "process/program.hpp"

// Which of the machine's files a sandboxed program may read.

namespace kibitz {

// The system's programs, and the compilers and interpreters on the user's PATH wherever those are
// installed. The list of tools is fixed, so that no bot can ask for another folder.
struct InstalledTools {
  std::vector<std::filesystem::path> paths;
  // The folders of the sandbox's PATH.
  std::vector<std::filesystem::path> search_path;
  // Its whole environment but for the scratch folder, as NAME=VALUE.
  std::vector<std::string> variables;
};

// Found on the first call.
const InstalledTools& installed_tools();

// What this Python needs in order to run, with its installed packages.
std::vector<std::filesystem::path> python_paths(const std::filesystem::path& python);

// The tools and Isolation::shown. A folder with something hidden inside gives way to its other
// contents. None of the paths lies inside another, and only their last parts can be links.
std::vector<std::filesystem::path> visible_paths(const Isolation& isolation);

// By their spelling alone. A folder lies within itself.
bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace kibitz
