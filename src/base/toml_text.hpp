#pragma once

#include <toml++/toml.h>

#include <string_view>

namespace kibitz {

// TOML that a user wrote. Refuses a text that is too long or too deep. Throws InputError, naming
// the line where it has one.
toml::table parse_toml(std::string_view text);

}  // namespace kibitz
