#pragma once

#include <filesystem>

#include "core/record.hpp"

namespace kibitz::cli {

// Reads a record, a GameMaster transcript, or any game's foreign format. Throws InputError.
Record read_game_file(const Catalog& catalog, const std::filesystem::path& path);

}  // namespace kibitz::cli
