#pragma once

// All that is needed to add an agent and hand it to Kibitz's own main. The rules of each game are
// in <kibitz/games/NAME/NAME.hpp>, and a new game needs <kibitz/catalog/add_game.hpp> as well.

#include "base/error.hpp"
#include "catalog/catalog.hpp"
#include "cli/run.hpp"
#include "core/agent.hpp"
#include "search/playout.hpp"
#include "search/random_play.hpp"
