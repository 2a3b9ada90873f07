#include <gtest/gtest.h>

#include "games/pandemic/entry.hpp"
#include "support/game_suite.hpp"

namespace kibitz::testing {
namespace {

TEST(Suite, EveryVariantPasses) {
  Catalog catalog;
  pandemic::add_to(catalog);
  for (const char* settings : {"", "rules=paindemic players=3", "players=5 epidemics=6"}) {
    check_game(catalog, *catalog.game("pandemic").rules(settings_from(settings)), 3);
  }
}

}  // namespace
}  // namespace kibitz::testing
