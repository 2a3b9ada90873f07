#pragma once

#include <nlohmann/json_fwd.hpp>

namespace kibitz {

// Keeps keys in the order in which they were written. Include base/json.hpp to use one.
using Json = nlohmann::ordered_json;

}  // namespace kibitz
