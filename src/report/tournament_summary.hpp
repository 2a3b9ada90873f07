#pragma once

#include <string>

#include "base/json_fwd.hpp"
#include "lab/analysis/standings.hpp"
#include "report/table.hpp"

namespace kibitz::lab {

// The game, its settings, the seed and the openings, in a line.
std::string tournament_scope(const Results& results);
// Where the sequential test stands.
std::string sprt_detail(const SprtState& state);

Table standings_table(const Standings& standings);
// No rows if there were no forfeits.
Table forfeits_table(const Standings& standings);

std::string tournament_text(const Results& results);
Json tournament_json(const Results& results);
Table grades_csv(const Standings& standings);
Table pairings_csv(const Standings& standings);

}  // namespace kibitz::lab
