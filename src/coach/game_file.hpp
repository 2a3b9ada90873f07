#pragma once

#include <filesystem>

#include "core/record.hpp"

namespace kibitz {

// Reads a record, a GameMaster transcript, or any game's foreign format. Throws InputError.
Record read_game_text(const Catalog& catalog, std::string_view text);
Record read_game_file(const Catalog& catalog, const std::filesystem::path& path);

}  // namespace kibitz
