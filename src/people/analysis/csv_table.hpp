#pragma once

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "base/csv.hpp"
#include "people/site/participant.hpp"

namespace kibitz::people {

// A CSV file and its part of the codebook. Every row gives the same columns in the same order.
class CsvTable {
 public:
  void text(const std::string& column, std::string_view meaning, std::string_view value) {
    if (rows_ == 0) columns_.emplace_back(column, meaning);
    row_.emplace_back(value);
  }

  template <class Number>
  void number(const std::string& column, std::string_view meaning, Number value, bool has = true) {
    text(column, meaning, has ? fmt::format("{}", value) : "");
  }

  void time(const std::string& column, std::string_view meaning, Milliseconds at, bool has = true) {
    text(column, meaning,
         has ? fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(std::time_t{at.count() / 1000}),
                           at.count() % 1000)
             : "");
  }

  void who(const Participant& participant) {
    text("participant", "Who, the same in every table.", participant.label());
    number("scripted", "true for a program that stood in for a person. Leave such rows out.",
           participant.scripted);
  }

  // The first row only names the columns, so that a table without data still has them.
  void end_row() {
    if (rows_++ == 0) {
      std::ranges::transform(columns_, row_.begin(), [](const auto& each) { return each.first; });
    }
    csv_ += csv_row(row_);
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
