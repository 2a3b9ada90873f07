#pragma once

#include "base/json_fwd.hpp"
#include "lab/analysis/comparison.hpp"
#include "report/table.hpp"

namespace kibitz::lab {

// Each team's luck-corrected win rate. It has no rows if no team has one.
Table luck_table(const Results& results, const Comparison& comparison);
// Adds "luck_corrected" to a summary, if the sample has such a rate.
void add_luck_json(Json& summary, const Results& results, const Sample& sample);

}  // namespace kibitz::lab
