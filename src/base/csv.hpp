#pragma once

#include <span>
#include <string>
#include <string_view>

// Every CSV file that Kibitz writes is made with these.

namespace kibitz {

// Text that a spreadsheet would run as a formula gets an apostrophe in front. So does text that
// starts with an apostrophe, so that taking one away always gives back the original.
std::string csv_field(std::string_view text);
// With its line end.
std::string csv_row(std::span<const std::string> fields);

}  // namespace kibitz
