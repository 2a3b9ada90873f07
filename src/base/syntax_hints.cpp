#include "base/syntax_hints.hpp"

#include <algorithm>

namespace kibitz {

std::string slip_hint(std::string_view rest) {
  const auto starts = [&](std::initializer_list<std::string_view> marks) {
    return std::ranges::any_of(marks, [&](auto mark) { return rest.starts_with(mark); });
  };
  if (starts({"```"})) return "; remove the lines of ``` around the text";
  if (starts({"\u201c", "\u201d", "\u201e", "\u2018", "\u2019"})) {
    return "; retype the curly quotation marks as straight ones";
  }
  if (starts({"\u00a0", "\u202f", "\u3000", "\u200b"})) {
    return "; retype the no-break or invisible space there as a plain one";
  }
  return "";
}

}  // namespace kibitz
