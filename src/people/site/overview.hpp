#pragma once

#include "people/site/roster.hpp"

namespace kibitz::people {

// Overview in web/src/study/protocol.ts: progress, drop-outs and balance.
Json overview_json(const Design& design, const Roster& roster, Milliseconds now);

// What could spoil a comparison of these participants' games, in words.
std::vector<std::string> study_warnings(const Design& design,
                                        std::span<const Participant* const> cohort);

}  // namespace kibitz::people
