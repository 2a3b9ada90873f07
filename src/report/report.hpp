#pragma once

#include <filesystem>
#include <string>

#include "base/json_fwd.hpp"
#include "lab/store/results.hpp"
#include "report/replays.hpp"

// The results of a study or tournament, for people and for programs.

namespace kibitz::lab {

// For a terminal: the tables, then the answer.
std::string report_text(const Results& results);

Json report_json(const Results& results);

// What write_report puts in games.csv.
std::string games_csv(const Results& results);

// Throws InputError if the report would replace a file of the user's. Call it before a long run.
void check_report_folder(const Header& header, const std::filesystem::path& folder);

// Writes report.html, its charts and tables, and the CSV files. Returns the page's path.
std::filesystem::path write_report(const Catalog& catalog, const Results& results,
                                   const std::filesystem::path& folder,
                                   const Replays& replays = {});

}  // namespace kibitz::lab
