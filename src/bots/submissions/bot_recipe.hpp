#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bots/bot.hpp"

// How one bot is built and run.

namespace kibitz {

struct BotRecipe {
  // Commands, all run in the bot's own copy.
  std::vector<std::string> build{};
  std::string run{};
  std::optional<Protocol> protocol{};
  // A compiler or interpreter that we chose, so that its absence is not the author's fault.
  std::string tool{};
};

// From the copy's bot.toml and, where that is silent or missing, from `files`, which are relative
// to `copy`. Throws InputError.
BotRecipe find_recipe(const std::filesystem::path& copy,
                      const std::vector<std::filesystem::path>& files);

// The name that javac needs for a file with this source, if it has a public class.
std::optional<std::string> java_file_name(const std::string& source);

}  // namespace kibitz
