#pragma once

#include <string_view>

#include "core/record.hpp"

// Reading what a GameMaster relay printed.

namespace kibitz {

bool is_transcript(std::string_view text);

// Checks every move and the verdict. Throws InputError naming the line.
Record read_transcript(const Catalog& catalog, std::string_view text);

}  // namespace kibitz
