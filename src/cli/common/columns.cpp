#include "cli/common/columns.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace kibitz::cli {

std::string wrapped(std::string_view text, std::size_t indent) {
  constexpr std::size_t kWidth = 96;
  const std::string new_line = '\n' + std::string(indent, ' ');
  std::string result;
  bool first = true;
  for (const std::string& line : split(text, '\n')) {
    if (!first) result += new_line;
    first = false;
    std::size_t column = indent;
    for (const std::string& word : split(line, ' ')) {
      if (column > indent) {
        const bool fits = column + 1 + word.size() <= kWidth;
        result += fits ? " " : new_line;
        column = fits ? column + 1 : indent;
      }
      result += word;
      column += word.size();
    }
  }
  return result;
}

std::string columns(const std::vector<std::vector<std::string>>& rows) {
  constexpr std::size_t kGap = 2;
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line(kGap, ' ');
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      line += fmt::format("{:{}}", row[i], widths[i] + kGap);
    }
    line += wrapped(row.back(), line.size());
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace kibitz::cli
