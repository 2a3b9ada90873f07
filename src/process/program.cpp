#include "process/program.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <set>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace kibitz {
namespace {

bool names_file(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

bool names_executable(const std::filesystem::path& path) {
  return names_file(path) && access(path.c_str(), X_OK) == 0;
}

std::string why_it_cannot_run(const std::string& name, const std::filesystem::path& folder) {
  const std::filesystem::path here = folder / name;
  const bool is_path = name.find('/') != std::string::npos;
  if (names_executable(here)) return "it is not on PATH; did you mean ./" + printable(name) + '?';
  if (names_file(here)) {
    return "it is not executable; put its interpreter in front, or mark it with chmod +x";
  }
  return is_path ? "there is no such file (a path with a space needs quotes)"
                 : "there is no such program on PATH";
}

// Java names a class rather than its files: the class path's folder holds them.
void add_class_files(const Program& program, std::set<std::filesystem::path>& files) {
  std::vector<std::string> roots = program.words;
  roots.emplace_back(".");
  for (const std::string& root : roots) {
    for (std::string name : program.words) {
      std::ranges::replace(name, '.', '/');
      const std::filesystem::path main = program.folder / root / (name + ".class");
      if (!names_file(main)) continue;
      for (const auto& entry : std::filesystem::directory_iterator(main.parent_path())) {
        if (entry.path().extension() == ".class") files.insert(entry.path());
      }
    }
  }
}

}  // namespace

std::vector<std::string> split_command(std::string_view command) {
  constexpr std::string_view kEscapedInQuotes = "\"\\$`\n";
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < command.size(); ++i) {
    const char c = command[i];
    if (quote == 0 && (c == ' ' || c == '\t' || c == '\n' || c == '\r')) {
      in_word = false;
      continue;
    }
    const char next = i + 1 < command.size() ? command[i + 1] : '\0';
    const bool escapes =
        c == '\\' && next != 0 &&
        (quote == 0 || (quote == '"' && kEscapedInQuotes.find(next) != std::string_view::npos));
    if (escapes && next == '\n') {
      ++i;  // The line goes on.
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (escapes) {
      words.back() += command[++i];
    } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  if (quote != 0) {
    throw InputError(fmt::format("the command {} opens a quote ({}) and never closes it",
                                 in_quotes(command), quote));
  }
  return words;
}

std::string quote_word(std::string_view word) {
  // People paste these words into real shells too.
  constexpr std::string_view kSpecial = " \t\r\n'\"\\|&;<>()$`*?[]{}#~!";
  if (!word.empty() && word.find_first_of(kSpecial) == std::string_view::npos) {
    return std::string(word);
  }
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + '\'';
}

std::optional<std::filesystem::path> find_executable(const std::string& name,
                                                     const std::filesystem::path& folder) {
  std::vector<std::string> places = {folder.string()};
  if (name.find('/') == std::string::npos) {
    const char* path = std::getenv("PATH");
    places = split(path == nullptr ? "/usr/bin:/bin" : path, ':');
    std::error_code error;
    const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe", error);
    if (!error) places.push_back(self.parent_path().string());
  }
  for (const std::filesystem::path place : places) {
    if (names_executable(place / name)) return std::filesystem::absolute(place / name);
  }
  return {};
}

Program find_program(std::string_view command, const std::filesystem::path& folder) {
  Program program{.text = std::string(trim(command)), .folder = folder};
  program.words =
      names_file(folder / program.text) ? std::vector{program.text} : split_command(command);
  if (program.words.empty()) throw InputError("the command is empty; it must name a program");
  const std::string& name = program.words.front();
  const auto file = find_executable(name, folder);
  if (!file) {
    throw InputError(
        fmt::format("cannot run {}: {}", in_quotes(name), why_it_cannot_run(name, folder)));
  }
  program.file = *file;
  return program;
}

bool is_native_program(const std::filesystem::path& file) {
  constexpr std::size_t kTypeOffset = 16;
  constexpr char kObjectFile = 1;
  std::string head(kTypeOffset + 1, '\0');
  std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head));
  const std::string name = file.filename().string();
  return head.starts_with("\177ELF") && head.back() != kObjectFile && !name.ends_with(".so") &&
         name.find(".so.") == std::string::npos;
}

std::string program_identity(const Program& program) {
  std::string all = file_digest(program.file);
  std::set<std::filesystem::path> files;
  for (const std::string& word : program.words) {
    all += '\0' + word;
    if (&word == &program.words.front()) continue;
    for (const std::string& path : {word, word.substr(word.find('=') + 1)}) {
      if (names_file(program.folder / path)) files.insert(program.folder / path);
    }
  }
  add_class_files(program, files);
  for (const std::filesystem::path& file : files) all += file_digest(file);
  return digest(all);
}

std::string file_digest(const std::filesystem::path& path) {
  constexpr std::streamsize kBlockBytes = 1 << 18;
  std::ifstream file(path, std::ios::binary);
  std::string block(kBlockBytes, '\0');
  std::string digests;
  while (file.read(block.data(), kBlockBytes).gcount() > 0) {
    digests += digest(std::string_view(block).substr(0, file.gcount()));
  }
  return digest(digests);
}

}  // namespace kibitz
