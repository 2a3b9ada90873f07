#include "catalog/voices.hpp"

#include "games/pandemic/intentions.hpp"
#include "games/pandemic/pandemic.hpp"

namespace kibitz {

const Voice* voice_of(const GameType& game) {
  static constexpr Voice kPandemic{pandemic::carry_turn_on, pandemic::intention};
  return game.game() == typeid(pandemic::Pandemic) ? &kPandemic : nullptr;
}

}  // namespace kibitz
