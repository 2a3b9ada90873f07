#pragma once

#include "base/json_fwd.hpp"
#include "lab/analysis/partners.hpp"
#include "report/table.hpp"

namespace kibitz::lab {

// Partners down and agents across, then the mean and the worst case.
Table partners_table(const PartnerResults& results, const Comparison& comparison,
                     const GameInfo& game);
Json partners_json(const PartnerResults& results);

}  // namespace kibitz::lab
