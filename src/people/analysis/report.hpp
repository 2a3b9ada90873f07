#pragma once

#include <filesystem>
#include <string>

#include "people/analysis/findings.hpp"

namespace kibitz::people {

// For a terminal.
std::string report_text(const Findings& findings);

Json report_json(const Findings& findings);

// Writes report.html and charts/*.svg, for their owner's eyes only. Returns the page's path.
std::filesystem::path write_report(const Findings& findings, const std::filesystem::path& folder);

}  // namespace kibitz::people
