#pragma once

#include <sys/stat.h>

#include <filesystem>

#include "base/owned_files.hpp"
#include "process/child.hpp"

// The exports and reports of a study. They hold what participants wrote, so they are private, and
// those in the data folder go when someone withdraws.

namespace kibitz::people {

inline constexpr const char* kExportList = ".study-export-files";

// While it lives, only their owner can open the files and folders that this process makes.
class PrivateFiles {
 public:
  PrivateFiles() : before_(umask(S_IRWXG | S_IRWXO)) {}
  PrivateFiles(const PrivateFiles&) = delete;
  PrivateFiles& operator=(const PrivateFiles&) = delete;
  ~PrivateFiles() { umask(before_); }

 private:
  mode_t before_;
};

// The last export to `folder`, also if it is from the first release, which kept no list.
OwnedFiles last_export(const std::filesystem::path& folder);
// Not lab::report_in, which claims a games.csv that no report on people ever wrote.
OwnedFiles last_report(const std::filesystem::path& folder);

// Hold this from reading a study's data until its output is written. The removal after a withdrawal
// waits for it, and so cannot miss an output that was made from the data before.
[[nodiscard]] Descriptor delay_removal(const std::filesystem::path& data_folder);

// Removes every export and report in the folder and below it. Other files stay, and so do those
// that someone has edited, and folders with a store of their own. Does nothing, and returns false,
// while the removal is being delayed. Throws std::runtime_error.
bool remove_outputs(const std::filesystem::path& data_folder);

}  // namespace kibitz::people
