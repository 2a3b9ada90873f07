#pragma once

#include <filesystem>
#include <string>

#include "bots/submissions/bot_folder.hpp"

namespace kibitz {

// Builds the submission at `path` in the workshop, unless it has been built there before. What is
// its author's fault is in Bot::failure. Throws InputError if this machine lacks a compiler or the
// sandbox.
Bot build_submission(const BotFolder& bots, const std::filesystem::path& path,
                     const std::string& name);

}  // namespace kibitz
