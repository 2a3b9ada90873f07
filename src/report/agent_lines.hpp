#pragma once

#include "core/catalog.hpp"
#include "lab/store/results.hpp"
#include "report/table.hpp"

namespace kibitz::lab {

// A row for each agent that played: what it is, and in small print what its parameters mean.
Table agent_lines(const Catalog& catalog, const Results& results);

}  // namespace kibitz::lab
