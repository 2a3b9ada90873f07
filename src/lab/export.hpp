#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "lab/stored_games.hpp"

// Writing stored games out as files.

namespace kibitz::lab {

struct ExportFormat {
  std::string extension;
  std::function<std::string(const Record&)> write;
};

// "record", or one of the game's foreign formats that can be written. Throws InputError.
ExportFormat export_format(const GameType& game, std::string_view name);

struct ExportJob {
  GameQuery query;
  std::string format;
  std::filesystem::path folder;
};

// Makes a subfolder for each team or player, with its games, an index of them, and its own logs
// but nobody else's. Returns the number of games.
std::uint64_t export_games(const Catalog& catalog, const Archive& archive, const ExportJob& job);

}  // namespace kibitz::lab
