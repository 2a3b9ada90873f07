#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>

// Archives as students hand them in.

namespace kibitz {

// For one bot, packed or not.
inline constexpr std::size_t kMaxBotFiles = 10'000;
inline constexpr std::uintmax_t kMaxBotBytes = std::uintmax_t{1} << 30;

// By its name: .zip, .7z, .rar, or .tar with or without compression.
bool is_archive(const std::filesystem::path& path);

// The file's name without its extension, or without both of .tar.gz.
std::string name_without_extension(const std::filesystem::path& path);

// Hidden files, and what editors, Python and operating systems leave about.
bool is_litter(const std::filesystem::path& path);

// Writes the archive's files under `folder`, and nothing else: no links, devices or litter. Throws
// InputError if it is damaged, is over the limits, or names a place outside the folder.
void unpack_archive(const std::filesystem::path& archive, const std::filesystem::path& folder);

// The first `most` bytes of its files, one after another. Throws InputError.
std::string archive_contents(const std::filesystem::path& archive, std::size_t most);

}  // namespace kibitz
