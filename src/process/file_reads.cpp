#include "process/file_reads.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <fstream>
#include <utility>

#include "base/secure_hash.hpp"
#include "base/text.hpp"

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): macOS declares none.

namespace kibitz {
namespace {

// A larger file counts by its size and time, since the program waits while it is hashed.
constexpr std::uintmax_t kLargestHashedFile = 1 << 20;
constexpr std::size_t kMostReads = 100'000;

bool has_part(std::string_view path, std::string_view part) {
  return path.find(part) != std::string_view::npos;
}

// The kernel's own files, and caches that an interpreter checks against their sources.
bool is_no_input(std::string_view path) {
  constexpr auto kRoots = std::to_array<std::string_view>({"/proc/", "/sys/", "/dev/"});
  return std::ranges::any_of(kRoots, [&](auto root) { return path.starts_with(root); }) ||
         has_part(path, "/__pycache__") || has_part(path, "/hsperfdata_");
}

bool is_installed_file(std::string_view path) {
  return path.starts_with("/usr/") || path.starts_with("/etc/") || path.starts_with("/bin/") ||
         path.starts_with("/lib") || has_part(path, "/lib/python");
}

bool has_whole_word(std::string_view text, std::string_view word) {
  const auto in_word = [&](std::size_t at) {
    return at < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (auto at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    if ((at == 0 || !in_word(at - 1)) && !in_word(at + word.size())) return true;
  }
  return false;
}

// A program can only ask for a variable that it names.
std::string variables_named_in(std::string_view text) {
  std::set<std::string_view> named;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view variable = *entry;
    const std::string_view name = variable.substr(0, variable.find('='));
    if (!name.empty() && name != "_" && has_whole_word(text, name)) named.insert(variable);
  }
  return fmt::format("{}", fmt::join(named, "\n"));
}

std::string size_and_time(const std::filesystem::path& path) {
  std::error_code error;
  const auto time = std::filesystem::last_write_time(path, error);
  if (error) return "missing";
  return fmt::format("{} {}", std::filesystem::file_size(path, error),
                     static_cast<std::int64_t>(time.time_since_epoch().count()));
}

std::string file_fingerprint(const std::string& path) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (!exists(status)) return "missing";
  if (!is_regular_file(status)) return is_directory(status) ? "folder" : "special";
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (size > kLargestHashedFile || is_installed_file(path)) return size_and_time(path);
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    return "unreadable";
  }
  return '#' + secure_hash(bytes + variables_named_in(bytes));
}

bool is_module_file(const std::filesystem::directory_entry& entry) {
  const std::filesystem::path extension = entry.path().extension();
  return extension == ".py" || extension == ".pyc" || extension == ".so";
}

bool is_importable(const std::filesystem::directory_entry& entry) {
  std::error_code ignored;
  return is_module_file(entry) ||
         std::ranges::any_of(std::filesystem::directory_iterator(entry, ignored), is_module_file);
}

std::string listing_fingerprint(const std::string& path, bool modules) {
  std::set<std::string> names;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(path, ignored)) {
    std::string name = entry.path().filename().string();
    if (name != "__pycache__" && (!modules || is_importable(entry))) names.insert(std::move(name));
  }
  return secure_hash(fmt::format("{}", fmt::join(names, "/")));
}

std::string fingerprint_of(FileRead::Kind kind, const std::string& path) {
  switch (kind) {
    case FileRead::Kind::kFile: return file_fingerprint(path);
    case FileRead::Kind::kListing: return listing_fingerprint(path, false);
    case FileRead::Kind::kModules: return listing_fingerprint(path, true);
    case FileRead::Kind::kEnvironment:
      return secure_hash(variables_named_in(
          "PATH PYTHONPATH PYTHONHOME LD_LIBRARY_PATH LD_PRELOAD CLASSPATH JAVA_TOOL_OPTIONS "
          "NODE_PATH NODE_OPTIONS"));
    default: return "";
  }
}

}  // namespace

bool FileRead::current() const {
  return !fingerprint.empty() && fingerprint == fingerprint_of(kind, path);
}

bool FileRead::portable() const { return kind == Kind::kFile && fingerprint.starts_with('#'); }

std::string FileRead::change() const {
  switch (kind) {
    case Kind::kFile:
      return printable(path) + (portable() ? ", or a variable that it names," : "") +
             " has changed";
    case Kind::kListing:
    case Kind::kModules: return fmt::format("there are other files in {}", printable(path));
    case Kind::kEnvironment: return "PATH or another search path has changed";
    default: return printable(path);
  }
}

void FileReads::note(FileRead::Kind kind, const std::string& path) {
  if (is_no_input(path)) return;
  const std::scoped_lock lock(mutex_);
  if (outputs_.contains(path) || reads_.size() > kMostReads) return;
  const std::string stamp = size_and_time(path);
  const auto [known, added] = stamps_.try_emplace({kind, path}, stamp);
  if (!added && std::exchange(known->second, stamp) == stamp) return;
  reads_.push_back({kind, path, fingerprint_of(kind, path)});
  if (reads_.size() == kMostReads) {
    reads_.push_back({FileRead::Kind::kUnknown, "it reads too many files to follow"});
  }
}

void FileReads::note_output(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  if (outputs_.size() < kMostReads) outputs_.insert(path);
}

std::vector<FileRead> FileReads::take_new() {
  const std::scoped_lock lock(mutex_);
  const auto first = static_cast<std::ptrdiff_t>(std::exchange(taken_, reads_.size()));
  return {reads_.begin() + first, reads_.end()};
}

void FileReads::rewind() {
  const std::scoped_lock lock(mutex_);
  taken_ = 0;
}

}  // namespace kibitz
