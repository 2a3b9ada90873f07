#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "cli/parsing/command.hpp"
#include "people/site/study_site.hpp"

// What serve, export and report do for a study with people. Those that give an int give the exit
// status.

namespace kibitz::cli {

// From --study.
std::optional<people::Study> study_from(const Arguments& arguments, const Catalog& catalog);
std::filesystem::path study_folder(const Arguments& arguments, const people::Study& study);
// Warns of what has changed, and before the first participant tries the agents.
std::unique_ptr<people::StudySite> open_study(server::Site& site, people::Study study);
std::string study_links(const people::StudySite& site, const std::string& origin);

int rehearse(const Arguments& arguments, const Catalog& catalog, people::Study study,
             server::SiteOptions options);

bool holds_people(const std::filesystem::path& folder);
int export_people(const Arguments& arguments, const Catalog& catalog);
int report_people(const Arguments& arguments, const Catalog& catalog);

}  // namespace kibitz::cli
