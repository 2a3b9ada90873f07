#include <gtest/gtest.h>

#include "games/towers/entry.hpp"
#include "support/game_suite.hpp"

namespace kibitz::testing {
namespace {

TEST(Suite, EveryRulesetPasses) {
  Catalog catalog;
  towers::add_to(catalog);
  for (const char* settings : {"turns=60", "rules=classic turns=20", "rules=balanced turns=20"}) {
    check_game(catalog, *catalog.game("towers").rules(settings_from(settings)), 2);
  }
}

}  // namespace
}  // namespace kibitz::testing
