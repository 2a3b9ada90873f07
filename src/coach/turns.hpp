#pragma once

#include <functional>
#include <memory>

#include "core/record.hpp"

namespace kibitz {

// As `replay`, and also gives the turn to which the next step belongs. A record's first turn is 1,
// even if it starts from a position in mid-game.
inline std::unique_ptr<Match> replay_by_turns(
    const Record& record, const std::function<void(const Match&, int turn)>& visit) {
  int first_turn = 0;
  return replay(record, [&](const Match& match) {
    if (match.steps().empty()) first_turn = match.outcome().turns;
    visit(match, match.outcome().turns - first_turn + 1);
  });
}

}  // namespace kibitz
