#pragma once

#include <string>

#include "base/digest.hpp"

namespace kibitz::people {

// What stands for a consent text in requests and in the data. Empty if none is asked for.
inline std::string consent_digest(const std::string& text) {
  return text.empty() ? "" : digest(text);
}

}  // namespace kibitz::people
