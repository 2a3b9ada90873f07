#include "people/site/output_files.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <regex>
#include <string>
#include <system_error>
#include <vector>

#include "base/files.hpp"

namespace kibitz::people {
namespace {

namespace fs = std::filesystem;

Descriptor open_to_lock(const fs::path& folder) {
  return Descriptor(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

bool holds_unlisted_export(const fs::path& folder) {
  std::error_code ignored;
  const fs::path file = folder / "codebook.md";
  if (!fs::is_regular_file(file, ignored) || fs::file_size(file) > kMaxFileBytes) return false;
  const std::string codebook = read_file(file);
  return codebook.find(": codebook\n\nExport format 1. ") != std::string::npos &&
         codebook.find(kExportList) == std::string::npos;
}

// The outputs in such a folder are made from other data.
bool holds_own_store(const std::vector<fs::directory_entry>& entries) {
  return std::ranges::any_of(entries, [](const fs::directory_entry& entry) {
    const std::string name = entry.path().filename().string();
    return name == "site.sqlite" || (name.starts_with("results") && name.ends_with(".sqlite"));
  });
}

std::vector<fs::directory_entry> entries_of(const fs::path& folder) {
  return {fs::directory_iterator(folder, fs::directory_options::skip_permission_denied),
          fs::directory_iterator()};
}

void remove_outputs_below(const fs::path& folder) {
  for (const fs::directory_entry& entry : entries_of(folder)) {
    if (!entry.is_symlink() && entry.is_directory() && !holds_own_store(entries_of(entry))) {
      remove_outputs_below(entry);
    }
  }
  last_export(folder).finish();
  last_report(folder).finish();
}

}  // namespace

OwnedFiles last_export(const fs::path& folder) {
  OwnedFiles files(folder, kExportList);
  if (!holds_unlisted_export(folder)) return files;
  for (const char* name :
       {"participants.csv", "games.csv", "moves.csv", "answers.csv", "codebook.md"}) {
    files.adopt(name);
  }
  const std::regex ours(R"(games/(P|scripted-)\d+-game\d+\.(jsonl|txt)|consent/[0-9a-f]{16}\.md)");
  for (const fs::path part : {"games", "consent"}) {
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / part, absent)) {
      const std::string name = (part / entry.path().filename()).string();
      if (std::regex_match(name, ours)) files.adopt(name);
    }
  }
  return files;
}

OwnedFiles last_report(const fs::path& folder) { return {folder, ".report-files"}; }

Descriptor delay_removal(const fs::path& data_folder) {
  Descriptor folder = open_to_lock(data_folder);
  flock(folder.number(), LOCK_SH);
  return folder;
}

bool remove_outputs(const fs::path& data_folder) {
  const Descriptor lock = open_to_lock(data_folder);
  if (flock(lock.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  remove_outputs_below(data_folder);
  return true;
}

}  // namespace kibitz::people
