#pragma once

#include <string>
#include <string_view>

#include "core/match.hpp"

// A History as bytes, for the results store. docs/formats.md gives the layout.

namespace kibitz::lab {

std::string pack_history(const History& history);

// Throws InputError for bytes that pack_history cannot have made.
History unpack_history(std::string_view bytes);

}  // namespace kibitz::lab
