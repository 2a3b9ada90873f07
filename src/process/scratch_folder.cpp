#include "process/scratch_folder.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <deque>
#include <string>
#include <system_error>

namespace kibitz {
namespace {

namespace fs = std::filesystem;

void open_up(const fs::path& folder) {
  std::error_code error;
  if (!fs::is_directory(fs::symlink_status(folder, error))) return;
  fs::permissions(folder, fs::perms::owner_all, error);
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    open_up(entry->path());
  }
}

}  // namespace

ScratchFolder::ScratchFolder() {
  std::string name = (fs::temp_directory_path() / "kibitz-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot make " + name);
  }
  path_ = fs::canonical(name);
}

ScratchFolder::~ScratchFolder() { remove_folder(path_); }

void make_working_copy(const fs::path& original, const fs::path& copy) {
  constexpr int kMostEntriesCopied = 200;
  constexpr std::uintmax_t kMostBytesCopied = std::uintmax_t{4} << 20;
  constexpr std::size_t kLongestName = 1000;
  int entries = 0;
  std::uintmax_t room = kMostBytesCopied;
  for (std::deque<fs::path> folders = {""}; !folders.empty(); folders.pop_front()) {
    fs::create_directory(copy / folders.front());
    for (const fs::directory_entry& entry : fs::directory_iterator(original / folders.front())) {
      const fs::path name = folders.front() / entry.path().filename();
      const fs::file_status status = entry.symlink_status();
      const bool few = ++entries <= kMostEntriesCopied && name.native().size() < kLongestName;
      // A program that was just copied cannot be run while another thread's fork holds it open.
      const bool is_data = fs::is_regular_file(status) &&
                           (status.permissions() & fs::perms::owner_exec) == fs::perms::none;
      if (few && fs::is_directory(status)) {
        folders.push_back(name);
      } else if (few && is_data && entry.file_size() <= room) {
        room -= entry.file_size();
        fs::copy_file(entry.path(), copy / name);
        fs::permissions(copy / name, fs::perms::owner_write, fs::perm_options::add);
      } else {
        fs::create_symlink(entry.path(), copy / name);
      }
    }
  }
}

void remove_folder(const fs::path& folder) {
  std::error_code error;
  fs::remove_all(folder, error);
  if (!error) return;
  open_up(folder);
  fs::remove_all(folder, error);
}

}  // namespace kibitz
