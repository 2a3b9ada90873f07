#include "core/packed_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "core/catalog.hpp"
#include "core/extensions/view_padding.hpp"

namespace kibitz {
namespace {

// Two hexadecimal digits for a byte, and "(N)" for N zeros.
std::string spell_bytes(std::span<const std::uint8_t> bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (auto next = bytes.begin(); next != bytes.end();) {
    const auto zeros = std::find_if(next, bytes.end(), std::identity()) - next;
    if (zeros > 1) {
      text += fmt::format("({})", zeros);
      next += zeros;
    } else {
      text += {kDigits[*next / kDigits.size()], kDigits[*next % kDigits.size()]};
      ++next;
    }
  }
  return text;
}

void read_bytes(std::string_view text, std::span<std::uint8_t> bytes) {
  constexpr int kHexadecimal = 16;
  std::ranges::fill(bytes, 0);
  const char* next = text.data();
  const char* const end = next + text.size();
  std::size_t filled = 0;
  while (end - next >= 2 && filled < bytes.size()) {
    if (*next == '(') {
      std::uint32_t zeros = 0;
      next = std::from_chars(next + 1, end - 1, zeros).ptr + 1;
      filled += zeros;
    } else {
      std::from_chars(next, next + 2, bytes[filled++], kHexadecimal);
      next += 2;
    }
  }
  if (bytes.empty() || next != end || filled != bytes.size())
    throw InputError("this is no view of this game");
}

}  // namespace

std::string pack_view(const Perspective& game) {
  std::vector<std::uint8_t> bytes = game.view_bytes();
  if (const auto* padding = game.rules().type().extension<ViewPadding>()) {
    for (const std::size_t offset : padding->offsets) bytes[offset] = 0;
  }
  return spell_bytes(bytes);
}

std::unique_ptr<Match> world_of_view(const Rules& rules, std::string_view packed) {
  std::vector<std::uint8_t> bytes(rules.view_size());
  read_bytes(packed, bytes);
  return rules.world_of(bytes);
}

}  // namespace kibitz
