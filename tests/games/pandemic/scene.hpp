#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "core/catalog.hpp"
#include "games/pandemic/pandemic.hpp"
#include "support/game_suite.hpp"
#include "support/scratch.hpp"

namespace kibitz::pandemic {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::UnorderedElementsAre;
using Words = std::vector<std::string>;

const Catalog& pandemic_catalog();
std::shared_ptr<const Rules> rules_for(const std::string& settings);
// The views at the starts of the turns of a weak planner's game.
std::vector<View> turn_starts(const Rules& rules, int index);

// A position set up by hand. It starts with no cubes, no cards in hand, no discards and seat 0 to
// move. Unless a test stacks them, the next player cards and infections are red cities.
class Scene {
 public:
  explicit Scene(const std::string& settings);

  // Lists of names are separated by spaces.
  Scene& hand(Seat seat, const std::string& cards);
  Scene& pawn(Seat seat, const std::string& city);
  Scene& cubes(const std::string& cities, int count, const std::string& color = "");
  Scene& stations(const std::string& cities);
  Scene& cured(const std::string& colors);
  // From the top down.
  Scene& player_cards(const std::string& cards);
  Scene& infection_top(const std::string& cities);
  Scene& infection_bottom(const std::string& city);
  Scene& infection_discards(const std::string& cities);

  // Moves separated by commas. Throws if one is not legal.
  Scene& play(const std::string& moves);
  // Passes, and waves every window through, until the next turn.
  Scene& finish_turn();
  // The moves that start with `prefix`.
  Words legal(const std::string& prefix = "");
  Seat decider();
  View view();

  [[nodiscard]] int cubes_on(const std::string& city, const std::string& color = "") const;
  [[nodiscard]] Words hand(Seat seat) const;
  [[nodiscard]] std::string where(Seat seat) const;
  [[nodiscard]] Cities cities(const std::string& names) const;
  [[nodiscard]] Color color(const std::string& name) const { return game.map().color_named(name); }

  std::shared_ptr<const Rules> rules;
  const Pandemic& game;
  Chance chance{1};
  State state;
  Board& board = state.board;

 private:
  void settle();
};

// A ring of cities c00, c01 and so on, dealt round `colors` colours, as a map file.
std::string ring_map(int cities, int colors);

}  // namespace kibitz::pandemic
