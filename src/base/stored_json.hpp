#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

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

// Throws as the library does for a wrong type. Its own conversion wraps a large number, and is
// undefined for 1e308.
template <std::integral T>
T stored_integer(const Json& value) {
  const bool fits = value.is_number_unsigned()
                        ? std::in_range<T>(value.get<std::uint64_t>())
                        : value.is_number_integer() && std::in_range<T>(value.get<std::int64_t>());
  if (fits) return value.get<T>();
  constexpr int kWrongType = 302;
  throw Json::type_error::create(kWrongType, "a value must be a whole number that fits its place",
                                 nullptr);
}

template <std::integral T>
void read_integer(const Json& value, T& into) {
  into = stored_integer<T>(value);
}

}  // namespace kibitz
