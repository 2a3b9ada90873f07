#include "report/report_files.hpp"

#include "base/files.hpp"

namespace kibitz::lab {

OwnedFiles report_in(const std::filesystem::path& folder) {
  constexpr const char* kList = ".report-files";
  OwnedFiles report(folder, kList);
  // Version 1 of the list has no hashes, and leaves out this file.
  if (std::filesystem::exists(folder / kList) &&
      read_file(folder / kList).find('\t') == std::string::npos) {
    report.adopt("games.csv");
  }
  return report;
}

void replace_report(const std::filesystem::path& folder, const ReportFiles& files) {
  OwnedFiles report = report_in(folder);
  for (const auto& [name, contents] : files) report.check(name);
  for (const auto& [name, contents] : files) report.write(name, contents);
  report.finish();
}

}  // namespace kibitz::lab
