#include "base/secure_hash.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sodium.h>

#include <array>
#include <fstream>
#include <stdexcept>

namespace kibitz {
namespace {

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) throw std::runtime_error("libsodium cannot start");
}

class Blake2 {
 public:
  using Sum = std::array<std::uint8_t, crypto_generichash_BYTES_MIN>;

  explicit Blake2(const Sum* key = nullptr) {
    start_sodium();
    crypto_generichash_init(&state_, key == nullptr ? nullptr : key->data(),
                            key == nullptr ? 0 : key->size(), sizeof(Sum));
  }

  Blake2& add(std::string_view bytes) {
    crypto_generichash_update(&state_, reinterpret_cast<const std::uint8_t*>(bytes.data()),
                              bytes.size());
    return *this;
  }

  Sum sum() {
    Sum sum{};
    crypto_generichash_final(&state_, sum.data(), sum.size());
    return sum;
  }

  std::string digits() { return fmt::format("{:02x}", fmt::join(sum(), "")); }

 private:
  crypto_generichash_state state_{};
};

}  // namespace

std::string secure_hash(std::string_view bytes) { return Blake2().add(bytes).digits(); }

std::string secure_file_hash(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  Blake2 hash;
  std::array<char, 1 << 16> block;
  while (file.read(block.data(), block.size()).gcount() > 0) {
    hash.add({block.data(), static_cast<std::size_t>(file.gcount())});
  }
  return file.eof() ? hash.digits() : "";
}

std::uint64_t keyed_number(std::string_view key, std::string_view message) {
  const Blake2::Sum short_key = Blake2().add(key).sum();
  std::uint64_t number = 0;
  for (const std::uint8_t byte : Blake2(&short_key).add(message).sum()) {
    number = (number << 8) | byte;
  }
  return number;
}

std::uint32_t secure_random(std::uint32_t bound) {
  start_sodium();
  return randombytes_uniform(bound);
}

}  // namespace kibitz
