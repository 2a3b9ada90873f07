#pragma once

#include <string>
#include <string_view>

namespace kibitz::people {

// Puts `value` wherever a study's file has left a blank such as "{code}".
inline std::string with_filled(std::string text, std::string_view blank, std::string_view value) {
  for (auto at = text.find(blank); at != std::string::npos;
       at = text.find(blank, at + value.size())) {
    text.replace(at, blank.size(), value);
  }
  return text;
}

}  // namespace kibitz::people
