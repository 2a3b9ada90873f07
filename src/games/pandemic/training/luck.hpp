#pragma once

#include "core/extensions/luck.hpp"

namespace kibitz::pandemic {

// Judged by the built-in network, as training judges the luck of a draw.
Luck luck_of_cards();

}  // namespace kibitz::pandemic
