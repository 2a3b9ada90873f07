#include "bots/submissions/project.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <cstdint>
#include <fstream>
#include <iterator>
#include <system_error>

#include "base/error.hpp"
#include "base/text.hpp"
#include "bots/submissions/archive.hpp"
#include "process/program.hpp"
#include "process/sandbox/visible_files.hpp"

namespace kibitz {
namespace {

namespace fs = std::filesystem;

std::string first_bytes(const fs::path& path, std::uintmax_t most) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  std::string bytes(error ? 0 : std::min(size, most), '\0');
  std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  return bytes;
}

// "src/RunTests2.cpp" has src, run and tests.
bool has_name_word(const fs::path& file, const std::vector<std::string>& words) {
  std::string spaced;
  unsigned char last = 0;
  for (const unsigned char c : (file.parent_path() / file.stem()).string()) {
    if (std::isupper(c) != 0 && std::islower(last) != 0) spaced += ' ';
    spaced += static_cast<char>(std::isalpha(c) != 0 ? std::tolower(c) : ' ');
    last = c;
  }
  return std::ranges::any_of(split(spaced, ' '), [&](const std::string& word) {
    return std::ranges::count(words, word) > 0;
  });
}

}  // namespace

std::string Project::words_of(const fs::path& file) const {
  constexpr std::uintmax_t kMostBytes = std::uintmax_t{8} << 20;
  std::string bytes = first_bytes(root / file, kMostBytes);
  if (bytes.find('\0') != std::string::npos) std::erase(bytes, '\0');
  // A byte-order mark would hide what the first line starts with.
  return bytes.erase(0, bytes.find_first_not_of("\xef\xbb\xbf\xfe\xff"));
}

bool Project::holds(const fs::path& file, std::string_view text) const {
  return words_of(file).find(text) != std::string::npos;
}

Paths Project::with_extension(const std::vector<std::string>& extensions) const {
  return only(files, [&](const fs::path& file) {
    const std::string extension = lower_case(file.extension().string());
    return !extension.empty() && std::ranges::count(extensions, extension.substr(1)) > 0;
  });
}

Paths Project::named(const std::vector<std::string>& names) const {
  return only(files, [&](const fs::path& file) {
    return std::ranges::count(names, lower_case(file.filename().string())) > 0;
  });
}

Project list_project(const fs::path& folder) {
  Project project{folder, {}};
  const fs::path real = fs::canonical(folder);
  std::uintmax_t bytes = 0;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    // A virtual environment is of no use away from its author's machine.
    if (is_litter(entry->path()) ||
        (entry->is_directory() && fs::exists(entry->path() / "pyvenv.cfg"))) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file() &&
               (!entry->is_symlink() || lies_within(fs::canonical(entry->path()), real))) {
      project.files.push_back(entry->path().lexically_relative(folder));
      bytes += entry->file_size();
    }
    if (project.files.size() > kMaxBotFiles || bytes > kMaxBotBytes) {
      throw InputError(
          fmt::format("it has over {} files or {} MB", kMaxBotFiles, kMaxBotBytes >> 20));
    }
  }
  std::ranges::sort(project.files);
  return project;
}

bool is_paperwork(const fs::path& path) {
  const std::vector<std::string> kinds = {"md",   "txt", "pdf", "csv",   "log", "doc", "docx",
                                          "odt",  "rtf", "xls", "xlsx",  "ods", "png", "jpg",
                                          "html", "h",   "hpp", "class", "o"};
  return find_name(path.extension().string(), kinds) ||
         normal_name(path.filename().string()) == "readme";
}

bool is_sideline(const fs::path& file) {
  return has_name_word(
      file,
      {"test",       "tests",    "testing",    "tester",     "unittest",   "unittests", "gtest",
       "googletest", "conftest", "bench",      "benchmark",  "benchmarks", "perft",     "old",
       "backup",     "bak",      "copy",       "draft",      "drafts",     "scratch",   "example",
       "examples",   "vendor",   "third",      "thirdparty", "extern",     "external",  "deps",
       "modules",    "cmake",    "cmakefiles", "setup"});
}

std::string interpreter_of(const fs::path& script) {
  constexpr std::uintmax_t kLongestLine = 256;
  const std::string head = first_bytes(script, kLongestLine);
  return head.starts_with("#!") ? split(head.substr(2), '\n').front() : "";
}

std::string as_arguments(const Paths& files) {
  std::string text;
  for (const fs::path& file : files) text += ' ' + quote_word("./" + file.string());
  return text;
}

void prefer_shallowest(Paths& files) {
  if (files.empty()) return;
  const auto depth = [](const fs::path& file) { return std::distance(file.begin(), file.end()); };
  const auto least = depth(*std::ranges::min_element(files, {}, depth));
  prefer(files, [&](const fs::path& file) { return depth(file) == least; });
}

fs::path choose_main(Paths files) {
  constexpr std::size_t kMostListed = 5;
  prefer(files, [](const fs::path& file) { return !is_sideline(file); });
  // A course's template comes with a master and a random player.
  for (const auto& words : std::vector<std::vector<std::string>>{
           {"master", "moderator", "referee", "server", "statistics"}, {"random"}}) {
    prefer(files, [&](const fs::path& file) { return !has_name_word(file, words); });
  }
  for (const char* usual : {"main", "bot", "agent", "player"}) {
    prefer(files, [&](const fs::path& file) { return normal_name(file.stem().string()) == usual; });
  }
  prefer_shallowest(files);
  if (files.size() == 1) return files[0];
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(files.size(), kMostListed); ++i) {
    names.push_back(in_quotes(files[i].string()));
  }
  throw InputError(fmt::format("cannot tell which file to run, of {}; name it main or bot",
                               fmt::join(names, ", ")));
}

}  // namespace kibitz
