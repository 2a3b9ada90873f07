#pragma once

#include <filesystem>

// Folders that outside programs write to. Whatever they leave there may be a trap, so nothing here
// follows a symbolic link.

namespace kibitz {

// A new private folder among the temporary files, removed with this object.
class ScratchFolder {
 public:
  // Throws std::system_error.
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// Gives a program a folder like `original` in which it may write. It is made for every game, so
// programs, large files and the depths of a large tree are links to the original.
void make_working_copy(const std::filesystem::path& original, const std::filesystem::path& copy);

// Removes all that it can, even where the permissions have been taken away.
void remove_folder(const std::filesystem::path& folder);

}  // namespace kibitz
