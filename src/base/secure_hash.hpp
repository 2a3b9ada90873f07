#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

// Hashes that nobody can work backwards or forge: BLAKE2b, from libsodium.

namespace kibitz {

// 32 hexadecimal digits.
std::string secure_hash(std::string_view bytes);
// The same for a file of any size. Empty if it cannot be read.
std::string secure_file_hash(const std::filesystem::path& path);
// Tells nothing about `key`, or about the number for any other message.
std::uint64_t keyed_number(std::string_view key, std::string_view message);
// Uniform in [0, bound), from the system's secure generator.
std::uint32_t secure_random(std::uint32_t bound);

}  // namespace kibitz
