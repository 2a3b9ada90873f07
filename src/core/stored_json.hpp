#pragma once

#include <string>
#include <string_view>

#include "core/error.hpp"
#include "core/json.hpp"
#include "core/text.hpp"

namespace kibitz {

// Runs `read`, which takes apart JSON that Kibitz wrote into one of its stores. A missing key or a
// value of the wrong type becomes an InputError about `what`, such as "the study's design".
template <class Read>
auto read_stored(const std::string& what, const Read& read) {
  try {
    return read();
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw InputError("the store is damaged: " + what + " cannot be read (" +
                     printable(message.substr(message.find("] ") + 2)) + "); restore a backup");
  }
}

}  // namespace kibitz
