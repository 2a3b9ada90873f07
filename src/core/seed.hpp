#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/play.hpp"

namespace kibitz {

// Where all the luck of a run starts from: a whole number of up to kMaxDigits digits.
//
// One that fits 64 bits gives the streams of game_seeds, which a player can work backwards. A
// longer one is a secret: it keys a hash, so no deal or player's seed tells anything about another.
class Seed {
 public:
  static constexpr std::size_t kMaxDigits = 78;

  Seed(std::uint64_t number = 1) : digits_(std::to_string(number)), number_(number) {}
  // Over 128 bits from the system's secure generator.
  static Seed secret();
  static std::optional<Seed> parse(std::string_view text);

  [[nodiscard]] bool is_secret() const { return !number_; }
  // Nothing for a secret.
  [[nodiscard]] std::optional<std::uint64_t> number() const { return number_; }
  [[nodiscard]] const std::string& digits() const { return digits_; }
  // For whatever a bot's author may get to see.
  [[nodiscard]] std::string shown() const { return is_secret() ? "secret" : digits_; }

  [[nodiscard]] GameSeeds game(std::uint64_t index) const;

  bool operator==(const Seed&) const = default;

 private:
  std::string digits_;
  std::optional<std::uint64_t> number_;
};

}  // namespace kibitz
