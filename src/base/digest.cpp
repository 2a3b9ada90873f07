#include "base/digest.hpp"

#include <fmt/format.h>

#include "base/mix_bits.hpp"

namespace kibitz {

// FNV-1a, mixed at the end so that a prefix of the digits serves as a shorter digest.
std::string digest(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325U;
  for (const char byte : bytes) hash = (hash ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3U;
  return fmt::format("{:016x}", mix_bits(hash));
}

}  // namespace kibitz
