#pragma once

#include <typeinfo>

#include "core/catalog.hpp"
#include "core/error.hpp"
#include "games/breakthrough/breakthrough.hpp"
#include "games/hanabi/hanabi.hpp"
#include "games/pandemic/pandemic.hpp"
#include "games/towers/towers.hpp"

namespace kibitz {

// Calls `visit` with the game inside `rules`, as its own type. Throws InputError for a game from
// outside the tree.
template <class Visit>
auto visit_game(const Rules& rules, const Visit& visit) {
  const std::type_index type = rules.type().game();
  if (type == typeid(pandemic::Pandemic)) return visit(game_of<pandemic::Pandemic>(rules));
  if (type == typeid(hanabi::Hanabi)) return visit(game_of<hanabi::Hanabi>(rules));
  if (type == typeid(towers::Towers)) return visit(game_of<towers::Towers>(rules));
  if (type == typeid(breakthrough::Breakthrough)) {
    return visit(game_of<breakthrough::Breakthrough>(rules));
  }
  throw InputError(rules.type().info().name + " is not a built-in game");
}

}  // namespace kibitz
