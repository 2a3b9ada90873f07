#pragma once

#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace kibitz {

// One output of Kibitz in a folder, such as a report or an export. It replaces and removes only
// the files that the last such output wrote, and only if nobody has edited them since. A hidden
// list in the folder holds their names and hashes.
//
// Names are relative, such as "charts/endings.svg". Whatever would replace another's file throws
// InputError instead.
class OwnedFiles {
 public:
  // `list` names the hidden list, such as ".report-files". Nothing is written yet.
  OwnedFiles(std::filesystem::path folder, std::string list);

  // Call it for each name beforehand, where a refusal should leave nothing half written.
  void check(const std::string& name) const;
  // Counts a file as the last output's, whatever it holds. For releases that kept no list.
  void adopt(const std::string& name);

  // In one step, but without waiting for the disk, since an output can be made again.
  void write(const std::string& name, std::string_view bytes);
  // The same for a file that is too large to hold in memory. `draft` must be on the same disk.
  void move_in(const std::string& name, const std::filesystem::path& draft);

  // Removes what the last output wrote and this one did not, and any folder that this leaves
  // empty. With no call to `write` before it, it removes the whole output.
  void finish();

 private:
  [[nodiscard]] bool is_ours(const std::string& name) const;
  [[nodiscard]] bool stays_inside(const std::filesystem::path& name) const;
  void enter(const std::string& name, const std::string& hash);

  std::filesystem::path folder_;
  std::string list_;
  // By name, the hashes that a file of ours may have. An empty one stands for any.
  std::map<std::string, std::set<std::string>> known_;
  std::map<std::string, std::string> written_;
  // Each file is entered before it is written, so that a crash leaves none unlisted.
  std::ofstream journal_;
};

// For a lone file, of which no list is kept. Throws InputError if `path` holds anything else.
void write_new_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace kibitz
