#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.hpp"

// Reading JSON that users wrote. Every function throws InputError, naming `key` where it has one.

namespace kibitz {

inline constexpr int kMaxJsonDepth = 64;
inline constexpr std::size_t kMaxJsonKeys = 4096;

// Refuses deep nesting, huge objects and repeated keys. A syntax error names its line and column.
Json parse_json(std::string_view text);

// On one line. Broken UTF-8 is replaced rather than thrown at.
std::string json_text(const Json& json);

// Requires an object whose keys are all among `known`, and gives it with their spelling.
Json with_known_keys(const Json& object, const std::vector<std::string>& known);

const Json& json_field(const Json& object, const std::string& key);
const Json& json_array(const Json& value, std::string_view key);
std::string json_string(const Json& value, std::string_view key);
double json_number(const Json& value, std::string_view key);
std::int64_t json_integer(const Json& value, std::string_view key, std::int64_t min,
                          std::int64_t max);

}  // namespace kibitz
