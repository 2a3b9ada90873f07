#include "core/seed.hpp"

#include <algorithm>
#include <charconv>

#include "base/secure_hash.hpp"
#include "base/text.hpp"

namespace kibitz {

Seed Seed::secret() {
  constexpr std::size_t kDigits = 40;
  std::string digits(1, static_cast<char>('1' + secure_random(9)));
  while (digits.size() < kDigits) digits += static_cast<char>('0' + secure_random(10));
  return parse(digits).value();
}

std::optional<Seed> Seed::parse(std::string_view text) {
  text = trim(text);
  if (text.empty() || text.find_first_not_of("0123456789") != std::string_view::npos) return {};
  text.remove_prefix(std::min(text.find_first_not_of('0'), text.size() - 1));
  if (text.size() > kMaxDigits) return {};
  std::uint64_t number = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc()) {
    return Seed(number);
  }
  Seed seed;
  seed.digits_ = text;
  seed.number_.reset();
  return seed;
}

GameSeeds Seed::game(std::uint64_t index) const {
  if (number_) return game_seeds(*number_, index);
  return {.chance = keyed_number(digits_, "chance " + std::to_string(index)),
          .agents = keyed_number(digits_, "agents " + std::to_string(index))};
}

}  // namespace kibitz
