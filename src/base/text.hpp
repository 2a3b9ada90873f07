#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Words and numbers as people type them.

namespace kibitz {

std::string_view trim(std::string_view text);

// The trimmed parts between separators, empty ones included.
std::vector<std::string> split(std::string_view text, char separator);

// With `by` in place of each `word`, which must not be empty.
std::string replaced(std::string text, std::string_view word, std::string_view by);

// Changes ASCII letters only.
std::string lower_case(std::string_view text);

// A finite decimal number, whatever the locale.
std::optional<double> parse_number(std::string_view text);

// Lower case without accents, with one underscore for each run of spaces and punctuation:
// "São Paulo" gives "sao_paulo".
std::string normal_name(std::string_view text);

// Replaces control characters and broken UTF-8, so that the text cannot steer a terminal.
std::string printable(std::string_view text);

// Printable, in quotation marks, and shortened if it is long.
std::string in_quotes(std::string_view text);

// The place of `word` among `names`, whatever its case, accents and spacing.
std::optional<std::size_t> find_name(std::string_view word, std::span<const std::string> names);

// "; did you mean X?" for the nearest of `names`, or nothing if none is near.
std::string did_you_mean(std::string_view word, std::span<const std::string> names);

// As find_name, but throws InputError. `what` says what kind of name it is, such as "agent".
std::size_t require_name(std::string_view what, std::string_view word,
                         std::span<const std::string> names);

}  // namespace kibitz
