#include "base/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "base/text.hpp"

namespace kibitz {
namespace {

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80; }

// The byte at which character number `count` begins.
std::size_t character_offset(std::string_view text, std::size_t count) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (starts_character(text[i]) && count-- == 0) return i;
  }
  return text.size();
}

}  // namespace

std::string grouped(std::uint64_t number) { return fmt::to_string(fmt::group_digits(number)); }

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string percent(double rate) {
  if (rate <= 0) return "0%";
  if (rate >= 1) return "100%";
  const double distance = 100 * std::min(rate, 1 - rate);
  const int places = std::clamp(static_cast<int>(std::ceil(-std::log10(distance))), 1, 6);
  // A half rounds up, however the rate was summed.
  constexpr double kNudge = 1e-9;
  return fmt::format("{:.{}f}%", 100 * rate + kNudge, places);
}

std::string decimal(double number) {
  const double size = std::abs(number);
  return fmt::format("{:.{}f}", number, size >= 1000 ? 0 : size >= 100 ? 1 : 2);
}

std::string with_sign(double number, int places) {
  std::string size = fmt::format("{:.{}f}", std::abs(number), places);
  if (size.find_first_not_of("0.") == std::string::npos) return size;
  return (number < 0 ? "-" : "+") + size;
}

std::string p_value(double p) { return p < 0.001 ? "<0.001" : fmt::format("{:.3f}", p); }

std::string duration(double seconds) {
  const auto in = [](double amount, std::string_view unit) {
    std::string number = fmt::format("{:.{}f}", amount, amount < 10 ? 1 : 0);
    if (number.ends_with(".0")) number.resize(number.size() - 2);
    return fmt::format("{} {}", number, unit);
  };
  if (seconds < 0.9995e-3) return in(seconds * 1e6, "µs");
  if (seconds < 0.9995) return in(seconds * 1e3, "ms");
  if (seconds <= 120) return in(seconds, "s");
  return seconds <= 7200 ? in(seconds / 60, "min") : in(seconds / 3600, "h");
}

std::string listed(const std::vector<std::string>& items) {
  constexpr std::size_t kMostListed = 5;
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const bool last = i + 1 == items.size();
    if (i + 1 == kMostListed && !last) return fmt::format("{} and {} more", text, items.size() - i);
    text += (i == 0 ? "" : last ? " and " : ", ") + items[i];
  }
  return text;
}

std::string agent_family(const std::string& name) {
  const bool has_parameters =
      name.find('=') != std::string::npos && name.find(' ') == std::string::npos;
  const std::size_t colon = name.find(':');
  if (!has_parameters || colon == std::string::npos) return name;
  std::string family = name.substr(0, colon);
  for (const std::string_view parameter : split(std::string_view(name).substr(colon + 1), ',')) {
    if (parse_number(parameter.substr(parameter.find('=') + 1))) continue;
    family += family.size() == colon ? ':' : ',';
    family += parameter;
  }
  return family;
}

std::size_t text_width(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

std::string shortened(std::string_view text, std::size_t width) {
  const std::size_t length = text_width(text);
  if (length <= width || width < 3) return std::string(text);
  const std::size_t tail = (width - 1) / 2;
  return fmt::format("{}…{}", text.substr(0, character_offset(text, width - 1 - tail)),
                     text.substr(character_offset(text, length - tail)));
}

std::string file_stem(std::string_view name) {
  constexpr std::size_t kLongest = 48;
  std::string stem = normal_name(name);
  stem.resize(character_offset(stem, kLongest));
  for (char& c : stem) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x80 && std::isalnum(byte) == 0) c = '-';
  }
  stem.erase(0, stem.find_first_not_of('-'));
  return stem.empty() ? "unnamed" : stem;
}

}  // namespace kibitz
