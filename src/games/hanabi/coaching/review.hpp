#pragma once

#include "core/extensions/coaching.hpp"

namespace kibitz::hanabi {

// Blames only what costs fireworks or fuses whatever the hints meant: misplays, lost last copies,
// and turns that the end of the game could not spare.
GameReviewer game_reviewer();

}  // namespace kibitz::hanabi
