#pragma once

#include <filesystem>
#include <string_view>

#include "core/extensions/game_reader.hpp"
#include "core/record.hpp"

// Reading a record, a GameMaster transcript, or any game's foreign format. All of these throw
// InputError.

namespace kibitz {

// `path` may also be a link that holds a game. The file's folder is added to `options`.
GameFile open_game_file(const Catalog& catalog, const std::filesystem::path& path,
                        ReadOptions options = {});

// These refuse a file with gaps, whose record would pass made-up cards off as those that were held.
Record read_game_text(const Catalog& catalog, std::string_view text);
Record read_game_file(const Catalog& catalog, const std::filesystem::path& path,
                      const ReadOptions& options = {});

// The seats that saw no card which the file leaves out.
Seats witnesses(const GameFile& file);

}  // namespace kibitz
