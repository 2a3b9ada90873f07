#include "base/toml_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/syntax_hints.hpp"
#include "base/text.hpp"

namespace kibitz {
namespace {

constexpr std::size_t kMaxTomlBytes = std::size_t{1} << 20;
constexpr int kMaxKeyParts = 16;

// The place after the string that opens at `start`.
std::size_t after_toml_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const bool many_lines = text.substr(start, 3) == std::string(3, quote);
  const std::string closing(many_lines ? 3 : 1, quote);
  std::size_t at = start + closing.size();
  while (at < text.size() && !text.substr(at).starts_with(closing)) {
    at += quote == '"' && text[at] == '\\' ? 2 : 1;
  }
  // Quotes of its own may stand just before the closing three.
  return many_lines ? text.find_first_not_of(quote, at) : at + 1;
}

// toml++ bounds the nesting of values, but recurses without a bound for the parts of dotted keys.
void refuse_deep_keys(std::string_view text) {
  int parts = 1;
  for (std::size_t at = 0; at < text.size();) {
    const char mark = text[at];
    if (mark == '\n' || mark == ',' || mark == '=') parts = 1;
    if (mark == '.' && ++parts > kMaxKeyParts) {
      throw InputError(fmt::format("line {}: a key may have {} parts between its dots",
                                   std::ranges::count(text.substr(0, at), '\n') + 1, kMaxKeyParts));
    }
    const bool string = mark == '"' || mark == '\'';
    at = string ? after_toml_string(text, at) : mark == '#' ? text.find('\n', at) : at + 1;
  }
}

// Lines and columns count from 1, and a column is a character.
std::string_view text_from(std::string_view text, toml::source_position place) {
  for (toml::source_index line = 1; line < place.line; ++line) {
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  }
  const auto* const start = std::ranges::find_if(text, [&](char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80 && --place.column == 0;
  });
  return {start, text.end()};
}

}  // namespace

toml::table parse_toml(std::string_view text) {
  if (text.size() > kMaxTomlBytes) throw InputError("the file is over 1 MiB");
  refuse_deep_keys(text);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const toml::source_position place = error.source().begin;
    const std::string_view cause = error.description();
    const bool backslash = cause.find("escape sequence") != std::string_view::npos ||
                           cause.find("unicode scalar") != std::string_view::npos;
    throw InputError(fmt::format(
        "line {}, column {}: {}{}", place.line, place.column, printable(cause),
        backslash ? "; write a path with / in place of \\" : slip_hint(text_from(text, place))));
  }
}

}  // namespace kibitz
