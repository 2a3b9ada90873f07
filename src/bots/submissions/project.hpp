#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// The files of one bot, and ways to pick among them.

namespace kibitz {

using Paths = std::vector<std::filesystem::path>;

struct Project {
  // A file's first megabytes as they are, but for zero bytes. That shows the ASCII words of a
  // source or a program in any encoding, so nothing has to be decoded.
  [[nodiscard]] std::string words_of(const std::filesystem::path& file) const;
  [[nodiscard]] bool holds(const std::filesystem::path& file, std::string_view text) const;
  // In any letter case, and without the dot.
  [[nodiscard]] Paths with_extension(const std::vector<std::string>& extensions) const;
  // In any letter case.
  [[nodiscard]] Paths named(const std::vector<std::string>& names) const;

  std::filesystem::path root;
  // Relative to the root, and sorted.
  Paths files;
};

// Leaves out litter, and links that lead out of the folder. Throws InputError if it is too large.
Project list_project(const std::filesystem::path& folder);

// Documents, pictures and other files that are no bot by themselves.
bool is_paperwork(const std::filesystem::path& path);

// Its name or its folder's says that it is a test, a draft, an old version or someone else's code.
bool is_sideline(const std::filesystem::path& file);

// The command on its #! line. Empty if it has none.
std::string interpreter_of(const std::filesystem::path& script);

// With " ./" in front of each, so that no file's name can pass for a flag.
std::string as_arguments(const Paths& files);

template <class Test>
Paths only(Paths files, const Test& test) {
  std::erase_if(files, [&](const std::filesystem::path& file) { return !test(file); });
  return files;
}

// Keeps those that pass, unless none does.
template <class Test>
void prefer(Paths& files, const Test& test) {
  if (Paths passed = only(files, test); !passed.empty()) files = std::move(passed);
}

void prefer_shallowest(Paths& files);

// The likeliest of several programs or main files, by their names and places. Throws InputError if
// that leaves more than one.
std::filesystem::path choose_main(Paths files);

}  // namespace kibitz
