#pragma once

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "core/text.hpp"
#include "people/participant.hpp"

namespace kibitz::people {

// A CSV file and its part of the codebook. Every row gives the same columns in the same order.
class Sheet {
 public:
  void text(const std::string& column, std::string_view meaning, std::string_view value) {
    // The apostrophe keeps a spreadsheet from running the text. One that was typed gets a second,
    // so that taking one away always gives back the original.
    const bool guarded = value.find_first_of("'\t") == 0 || trim(value).find_first_of("=+-@") == 0;
    std::string field = guarded ? "'" : "";
    for (const char c : value) field.append(c == '"' ? 2 : 1, c);
    const bool bare = field.find_first_of(",;\"\n\t") == std::string::npos && trim(field) == field;
    plain(column, meaning, bare ? field : '"' + field + '"');
  }

  void plain(const std::string& column, std::string_view meaning, const std::string& field) {
    if (rows_ == 0) columns_.emplace_back(column, meaning);
    row_.push_back(field);
  }

  template <class Number>
  void number(const std::string& column, std::string_view meaning, Number value, bool has = true) {
    plain(column, meaning, has ? fmt::format("{}", value) : "");
  }

  void time(const std::string& column, std::string_view meaning, Milliseconds at, bool has = true) {
    plain(column, meaning,
          has ? fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(std::time_t{at.count() / 1000}),
                            at.count() % 1000)
              : "");
  }

  void who(const Participant& participant) {
    plain("participant", "Who, the same in every table.", participant.label());
    number("scripted", "true for a program that stood in for a person. Leave such rows out.",
           participant.scripted);
  }

  // The first row only names the columns, so that a table without data still has them.
  void end_row() {
    if (rows_++ == 0) {
      std::ranges::transform(columns_, row_.begin(), [](const auto& each) { return each.first; });
    }
    csv_ += fmt::format("{}\n", fmt::join(row_, ","));
    row_.clear();
  }

  [[nodiscard]] const std::string& csv() const { return csv_; }

  [[nodiscard]] std::string legend() const {
    std::string text = "| Column | Meaning |\n|---|---|\n";
    for (const auto& [name, meaning] : columns_)
      text += fmt::format("| `{}` | {} |\n", name, meaning);
    return text;
  }

 private:
  std::vector<std::pair<std::string, std::string>> columns_;
  std::vector<std::string> row_;
  std::size_t rows_ = 0;
  std::string csv_;
};

}  // namespace kibitz::people
