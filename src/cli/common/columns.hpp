#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// Laying out text for a terminal.

namespace kibitz::cli {

// Breaks lines at spaces. The text starts in column `indent`, and so does each later line.
std::string wrapped(std::string_view text, std::size_t indent = 0);

// Indented rows with their cells lined up on the left. The last cell of a row wraps.
std::string columns(const std::vector<std::vector<std::string>>& rows);

}  // namespace kibitz::cli
