#pragma once

#include <string>
#include <vector>

#include "base/json_fwd.hpp"
#include "lab/analysis/comparison.hpp"
#include "report/table.hpp"

namespace kibitz::lab {

// "Pandemic, rules=full, seed 1": what all of these cells have in common.
std::string circumstances(const Header& header, const std::vector<const Cell*>& cells);
Json settings_json(const Cell& cell);
Json summary_json(const std::string& agent, bool ceiling, const Summary& summary);

// A CSV file's headings, with the cell's options in the middle. One whose name another column has
// gets "option_" in front.
std::vector<std::string> with_option_headings(std::vector<std::string> before, const Cell& cell,
                                              const std::vector<std::string>& after);

// Each team over the shared settings, and each team in each setting.
Table overall_table(const Comparison& comparison, const GameInfo& game);
Table settings_table(const Comparison& comparison, const GameInfo& game);

std::string study_text(const Results& results);
Json study_json(const Results& results);
Table study_csv(const Results& results);
// A line for each team, over the settings that all played.
Table study_grades_csv(const Results& results);

}  // namespace kibitz::lab
