#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "base/owned_files.hpp"

namespace kibitz::lab {

inline constexpr const char* kReportPage = "report.html";

// Contents by path, such as "charts/endings.svg".
using ReportFiles = std::map<std::string, std::string>;

// The last report's files in `folder`.
OwnedFiles report_in(const std::filesystem::path& folder);

}  // namespace kibitz::lab
