#include "report/report_files.hpp"

#include <set>

#include "base/files.hpp"
#include "base/text.hpp"

namespace kibitz::lab {

void replace_report(const std::filesystem::path& folder, const ReportFiles& files) {
  namespace fs = std::filesystem;
  const fs::path list = folder / ".report-files";
  std::set<std::string> earlier;
  if (fs::exists(list)) {
    for (std::string& name : split(read_file(list), '\n')) earlier.insert(std::move(name));
  }
  std::string names;
  for (const auto& [name, contents] : files) {
    fs::create_directories((folder / name).parent_path());
    write_file(folder / name, contents);
    earlier.erase(name);
    names += name + '\n';
  }
  // The list may have come from anywhere, so it only picks among the files that are really here.
  for (const char* part : {"", "charts", "tables"}) {
    std::error_code ignored;
    if (*part != '\0' && fs::is_symlink(folder / part, ignored)) continue;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / part, ignored)) {
      const bool stale = earlier.contains((part / entry.path().filename()).string());
      if (stale) fs::remove(entry.path(), ignored);
    }
  }
  write_file(list, names);
}

}  // namespace kibitz::lab
