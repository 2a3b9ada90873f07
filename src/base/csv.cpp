#include "base/csv.hpp"

#include "base/text.hpp"

namespace kibitz {

std::string csv_field(std::string_view text) {
  std::string field(text);
  const bool formula = trim(field).find_first_of("=+-@") == 0 && !parse_number(field);
  if (formula || field.find_first_of("'\t") == 0) field.insert(0, "'");
  if (field.find_first_of(",;\"\n\r\t") == std::string::npos && trim(field) == field) return field;
  return '"' + replaced(field, "\"", "\"\"") + '"';
}

std::string csv_row(std::span<const std::string> fields) {
  std::string row;
  for (std::size_t i = 0; i < fields.size(); ++i) row += (i == 0 ? "" : ",") + csv_field(fields[i]);
  return row + '\n';
}

}  // namespace kibitz
