#include "report/report_files.hpp"

#include "base/files.hpp"

namespace kibitz::lab {

OwnedFiles report_in(const std::filesystem::path& folder) {
  constexpr const char* kList = ".report-files";
  OwnedFiles report(folder, kList);
  // Version 1 of the list has no hashes, and leaves out the games.csv that went with these.
  const std::string names =
      std::filesystem::exists(folder / kList) ? read_file(folder / kList) : "";
  for (const char* line : {"summary.csv\n", "pairings.csv\n"}) {
    if (names.find(line) != std::string::npos) report.adopt("games.csv");
  }
  return report;
}

}  // namespace kibitz::lab
