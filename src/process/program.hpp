#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Commands that name outside programs.

namespace kibitz {

struct Program {
  // As the user wrote it.
  std::string text;
  std::filesystem::path file{};
  // The program's name, then its arguments.
  std::vector<std::string> words{};
  // Where it runs; empty for our own working directory.
  std::filesystem::path folder{};
};

// Splits at spaces, with a shell's quotes and backslashes but no expansion. Throws InputError.
std::vector<std::string> split_command(std::string_view command);

// One word as `split_command` would read it back.
std::string quote_word(std::string_view word);

// A name without a slash is looked for on PATH, then beside our own executable.
std::optional<std::filesystem::path> find_executable(const std::string& name,
                                                     const std::filesystem::path& folder = {});

// A command that is as a whole the path of a file is one word, spaces and all. Throws InputError
// if there is no such program.
Program find_program(std::string_view command, const std::filesystem::path& folder = {});

// Covers the words and the contents of the files that they name.
std::string program_identity(const Program& program);

// Reads a file of any size.
std::string file_digest(const std::filesystem::path& path);

}  // namespace kibitz
