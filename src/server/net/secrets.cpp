#include "server/net/secrets.hpp"

#include <sys/random.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace kibitz::server {
namespace {

// Without the letters that are read as digits.
constexpr std::string_view kSymbols = "0123456789abcdefghjkmnpqrstvwxyz";
constexpr std::size_t kTokenLength = 32;
constexpr std::size_t kIdLength = 16;

void fill_secretly(void* bytes, std::size_t size) {
  if (getentropy(bytes, size) != 0) {
    throw std::system_error(errno, std::generic_category(), "the system gives no random numbers");
  }
}

std::string secret_text(std::size_t length) {
  std::string text(length, ' ');
  fill_secretly(text.data(), length);
  for (char& symbol : text) symbol = kSymbols[static_cast<unsigned char>(symbol) % kSymbols.size()];
  return text;
}

}  // namespace

std::uint64_t secret_seed() {
  std::uint64_t seed = 0;
  fill_secretly(&seed, sizeof seed);
  return seed;
}

std::string new_token() { return secret_text(kTokenLength); }

bool is_token(std::string_view text) {
  return text.size() == kTokenLength && text.find_first_not_of(kSymbols) == std::string_view::npos;
}

std::string new_id() { return secret_text(kIdLength); }

}  // namespace kibitz::server
