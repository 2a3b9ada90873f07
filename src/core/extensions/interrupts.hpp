#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "core/match.hpp"

namespace kibitz {

// A game's extension, for a game that asks seats out of turn whether they want to step in.
struct Interrupts {
  // The moves that decline. The first is legal exactly when a seat is being asked.
  std::vector<Action> passes;

  [[nodiscard]] bool is_pass(Action action) const {
    return std::ranges::find(passes, action) != passes.end();
  }

  // The move by which `seat` declines, if all that it must decide now is whether to step in.
  [[nodiscard]] std::optional<Action> pass_for(const Match& match, Seat seat) const {
    if (std::ranges::count(match.legal(seat), passes.front()) == 0) return {};
    return passes.front();
  }
};

}  // namespace kibitz
