#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"

// The dictionaries and lists that a Python or JavaScript file spells out, read as data. Nothing in
// the file is run, so whatever its code would add to them later is not there.

namespace kibitz::pandemic {

inline constexpr std::size_t kMaxSourceBytes = std::size_t{1} << 20;

struct SourceLiteral {
  std::size_t line;
  Json value;
};

struct SourceLiterals {
  // Those that start the file, or follow "=" or "default". A name in them, such as BLUE or
  // Color.BLUE, becomes the text of its last part.
  std::vector<SourceLiteral> found;
  // Why the longest of those that are not plain data could not be read, if there are any.
  std::string problem;
};

// Throws InputError for text beyond kMaxSourceBytes.
SourceLiterals read_source_literals(std::string_view text);

}  // namespace kibitz::pandemic
