#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Commands that name outside programs.

namespace kibitz {

enum class Sandbox : std::uint8_t { kNone, kBubblewrap, kLandlock };

// How a program is kept apart from the rest of the machine. See sandbox/sandbox.hpp.
struct Isolation {
  // In a sandbox the program sees its folder, a scratch folder and the system's programs.
  Sandbox sandbox = Sandbox::kNone;
  // It works in a throwaway copy of its folder, and a sandbox lets it only read the original.
  bool works_in_copy = false;
  // More that it may read.
  std::vector<std::filesystem::path> shown{};
  // What it must not see, even where that lies among the system's files.
  std::vector<std::filesystem::path> hidden{};
};

struct Program {
  // As the user wrote it.
  std::string text;
  std::filesystem::path file{};
  // The program's name, then its arguments.
  std::vector<std::string> words{};
  // Where it runs; empty for our own working directory.
  std::filesystem::path folder{};
  Isolation isolation{};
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

// A compiled program: no script, object file or library.
bool is_native_program(const std::filesystem::path& file);

// Covers the words and the contents of the files that they name.
std::string program_identity(const Program& program);

// Reads a file of any size.
std::string file_digest(const std::filesystem::path& path);

}  // namespace kibitz
