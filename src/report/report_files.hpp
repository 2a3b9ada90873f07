#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace kibitz::lab {

inline constexpr const char* kReportPage = "report.html";

// Contents by path, such as "charts/endings.svg".
using ReportFiles = std::map<std::string, std::string>;

// Writes each file in one step, and removes those of the folder's last report that this one lacks.
// Files that the user has put beside them stay.
void replace_report(const std::filesystem::path& folder, const ReportFiles& files);

}  // namespace kibitz::lab
