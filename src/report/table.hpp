#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// One table, for a terminal, a page, a spreadsheet or a paper.

namespace kibitz::lab {

struct Field {
  Field(std::string main = "", std::string small = "", std::optional<double> share = {})
      : text(std::move(main)), detail(std::move(small)), shade(share) {}
  Field(const char* main) : text(main) {}

  std::string text;
  // On a page, small print under the text and a background from 0 (none) to 1 (darkest).
  std::string detail;
  std::optional<double> shade;
};

struct Table {
  std::vector<std::string> headings;
  // How many of the first columns hold words rather than numbers.
  std::size_t labels = 1;
  std::vector<std::vector<Field>> rows{};
  // Small print on a page, for a table with many columns.
  bool dense = false;
};

std::string table_text(const Table& table);
std::string table_html(const Table& table);
std::string table_csv(const Table& table);
// A tabular environment with the rules of the package booktabs.
std::string table_latex(const Table& table);

std::string escape_html(std::string_view text);

}  // namespace kibitz::lab
