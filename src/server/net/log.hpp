#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace kibitz::server {

// Takes one line, from any thread. No address, token or query is ever given to it.
using Log = std::function<void(std::string_view)>;

// Puts the time before each line, and appends it to `file` or else to stderr. Throws InputError.
Log open_log(const std::optional<std::string>& file);

}  // namespace kibitz::server
