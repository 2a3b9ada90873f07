#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "process/sandbox/restrictions.hpp"

namespace kibitz {

// Where the scratch folder appears. Every other path stays as it is outside.
inline constexpr const char* kBubblewrapScratch = "/tmp";

// The command that runs `words` in `folder`, in namespaces of its own. Throws InputError if
// bubblewrap is not installed.
std::vector<std::string> bubblewrap_command(const Restrictions& restrictions,
                                            const std::filesystem::path& folder,
                                            const std::vector<std::string>& words);

}  // namespace kibitz
