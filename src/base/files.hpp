#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace kibitz {

inline constexpr std::size_t kMaxFileBytes = std::size_t{32} << 20;

// Throws InputError if the file cannot be read or is larger than kMaxFileBytes.
std::string read_file(const std::filesystem::path& path);

// UTF-8, or UTF-16 with its byte-order mark, as UTF-8 with "\n" for every kind of line end. Throws
// InputError, naming the line, for anything else.
std::string decode_text(std::string_view bytes);

std::string read_text_file(const std::filesystem::path& path);

// Replaces the file in one step, so a crash or a full disk leaves the old one whole.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace kibitz
