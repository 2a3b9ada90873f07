#pragma once

#include <memory>
#include <span>

#include "core/extensions/turn_tools.hpp"
#include "core/learning/learning_aids.hpp"
#include "games/pandemic/pandemic.hpp"

// What Pandemic offers to agents and learners in Python.

namespace kibitz::pandemic {

TurnTools turn_tools();
LearningAids learning_aids();

// A copy of boards that follow from `view` without a card being drawn.
std::unique_ptr<Positions> positions_of(const Rules& rules, const View& view,
                                        std::span<const Board> boards);

}  // namespace kibitz::pandemic
