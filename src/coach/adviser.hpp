#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "core/record.hpp"

// Asking an agent about the positions of a record. It hears the game from the start, as the seat
// in question did, and so knows no more than that seat.

namespace kibitz {

struct Opinion {
  // Both count from 1. The step is the one about to be made.
  std::size_t step = 0;
  int turn = 0;
  Seat seat = 0;
  // The best first.
  std::vector<Advice> choices{};
  // What the record has at this place, if it goes on.
  std::optional<Action> played{};
  // How much worse that was than the best choice, if the agent's values tell.
  std::optional<double> cost{};
};

// Asks wherever `wanted(match, place)` says so; `place` has no choices yet.
std::vector<Opinion> ask_adviser(const Record& record, const Entrant& agent, std::uint64_t seed,
                                 const std::function<bool(const Match&, const Opinion&)>& wanted);

// Asks at one place. If the agent gives a bare move there, which shows nothing hidden, as when it
// lets a chance to interrupt go by, it is asked what follows, and each line starts with that move.
Opinion opinion_at(const Record& record, const Entrant& agent, std::uint64_t seed, Opinion place);

}  // namespace kibitz
