#include "base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/error.hpp"

namespace kibitz {
namespace {

constexpr utf8proc_int32_t kReplacement = 0xfffd;

// Takes one character off the front of `text`; a broken byte gives the replacement character.
utf8proc_int32_t take_character(std::string_view& text) {
  utf8proc_int32_t character = 0;
  const utf8proc_ssize_t length =
      utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                       static_cast<utf8proc_ssize_t>(text.size()), &character);
  text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
  return length > 0 ? character : kReplacement;
}

void append_character(std::string& text, utf8proc_int32_t character) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(character, bytes.data()));
}

bool is_separator(utf8proc_int32_t character) {
  const utf8proc_category_t category = utf8proc_category(character);
  return (category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_PO) ||
         category >= UTF8PROC_CATEGORY_ZS;
}

// Edits between two words, where swapping neighbours counts as one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    const std::vector<std::size_t> two_above = std::exchange(above, row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n\f\v";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  while (true) {
    const std::size_t end = text.find(separator);
    parts.emplace_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::string replaced(std::string text, std::string_view word, std::string_view by) {
  for (auto at = text.find(word); at != std::string::npos; at = text.find(word, at + by.size())) {
    text.replace(at, word.size(), by);
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return {};
  return number;
}

std::string normal_name(std::string_view text) {
  constexpr auto kFold = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                                                        UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK);
  std::string name;
  bool gap = false;
  while (!text.empty()) {
    // The longest compatibility decomposition in Unicode has 18 characters.
    std::array<utf8proc_int32_t, 20> parts{};
    int boundary = 0;
    const utf8proc_ssize_t count =
        utf8proc_decompose_char(take_character(text), parts.data(), parts.size(), kFold, &boundary);
    for (utf8proc_ssize_t i = 0; i < count; ++i) {
      const utf8proc_int32_t part = parts.at(static_cast<std::size_t>(i));
      if (is_separator(part)) {
        gap = !name.empty();
        continue;
      }
      if (std::exchange(gap, false)) name += '_';
      append_character(name, part);
    }
  }
  return name;
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const utf8proc_int32_t character = take_character(text);
    const bool turns_text_round = (character >= 0x202a && character <= 0x202e) ||
                                  (character >= 0x2066 && character <= 0x2069);
    const bool control = utf8proc_category(character) == UTF8PROC_CATEGORY_CC || turns_text_round;
    append_character(result, control ? kReplacement : character);
  }
  return result;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 80;
  return fmt::format("\"{}{}\"", printable(text.substr(0, kLongest)),
                     text.size() > kLongest ? "..." : "");
}

std::optional<std::size_t> find_name(std::string_view word, std::span<const std::string> names) {
  auto found = std::ranges::find(names, word);
  if (found == names.end()) found = std::ranges::find(names, normal_name(word), normal_name);
  if (found == names.end()) return {};
  return static_cast<std::size_t>(found - names.begin());
}

std::string did_you_mean(std::string_view word, std::span<const std::string> names) {
  constexpr std::size_t kLongestWord = 64;
  const std::string wanted = normal_name(word.substr(0, kLongestWord));
  std::size_t least = 2 + wanted.size() / 4;
  const std::string* nearest = nullptr;
  for (const std::string& name : names) {
    const std::string known = normal_name(name.substr(0, kLongestWord));
    const bool begins = wanted.size() >= 3 && known.starts_with(wanted);
    const std::size_t distance = begins ? 1 : edit_distance(wanted, known);
    if (distance < least) {
      least = distance;
      nearest = &name;
    }
  }
  return nearest == nullptr ? "" : fmt::format("; did you mean {}?", printable(*nearest));
}

std::size_t require_name(std::string_view what, std::string_view word,
                         std::span<const std::string> names) {
  if (const auto found = find_name(word, names)) return *found;
  const std::string known = names.empty()
                                ? "there are none"
                                : printable(fmt::format("known: {}", fmt::join(names, ", ")));
  throw InputError(
      fmt::format("unknown {} {} ({}){}", what, in_quotes(word), known, did_you_mean(word, names)));
}

}  // namespace kibitz
