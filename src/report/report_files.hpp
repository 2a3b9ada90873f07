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

// Writes each file in one step, and removes those of the folder's last report that this one lacks.
// Throws InputError, and writes nothing, if that would replace a file of the user's.
void replace_report(const std::filesystem::path& folder, const ReportFiles& files);

}  // namespace kibitz::lab
