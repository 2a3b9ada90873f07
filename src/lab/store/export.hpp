#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "lab/store/stored_games.hpp"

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

struct Exported {
  std::uint64_t games = 0;
  std::filesystem::path last_file{};
};

// Makes a subfolder for each team or player that the query names, or for all, with its games, an
// index of them, and its own logs but nobody else's. Nothing of the folder's last export stays.
Exported export_games(const Catalog& catalog, const Archive& archive, const ExportJob& job);

}  // namespace kibitz::lab
