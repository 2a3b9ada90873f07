#pragma once

#include "core/match.hpp"

namespace kibitz {

// A cooperative game's extension: how much the deal and the draws of a finished game added to the
// chance of a win. Its mean is 0 for every agent that sees no hidden card, however weak, so a win
// less its luck has the same mean as the win, and much less noise. It says nothing about a ceiling.
struct Luck {
  // Depends on the rules and the history alone. Safe for threads.
  double (*of_game)(const Rules& rules, const History& history);
};

}  // namespace kibitz
