#include <gtest/gtest.h>

#include "games/breakthrough/entry.hpp"
#include "support/game_suite.hpp"

namespace kibitz::testing {
namespace {

TEST(Suite, Passes) {
  Catalog catalog;
  breakthrough::add_to(catalog);
  check_game(catalog, *catalog.game("breakthrough").rules(), 5);
}

}  // namespace
}  // namespace kibitz::testing
