#include <gmock/gmock.h>

#include <string>

#include "cli/shell.hpp"

namespace kibitz::testing {
namespace {

// Seat 0 hints a 1 and seat 1 plays it, then seat 0 plays a card that does not fit.
std::string short_game(const std::string& source = "") {
  std::string deck;
  for (const char* card :
       {"13", "13", "14", "14", "23", "34", "24", "24", "33", "01", "44", "44"}) {
    deck += std::string(deck.empty() ? "" : ",") + R"({"suitIndex":)" + card[0] + R"(,"rank":)" +
            card[1] + "}";
  }
  return R"({"players":["A","B"],"deck":[)" + deck +
         R"(],"actions":[{"type":3,"target":1,"value":1},{"type":0,"target":9},)"
         R"({"type":0,"target":0}])" +
         source + "}";
}

Finished agreement_on(const std::string& text, const std::string& flags) {
  return shell("cat > games.jsonl; kibitz agreement games.jsonl " + flags, text);
}

TEST(Agreement, CountsSameMovesAndFailedPlays) {
  for (const std::string& text : {short_game() + "\r\n\r\n" + short_game() + "\n",
                                  "[" + short_game() + ",\n" + short_game() + "]"}) {
    const Json result = agreement_on(text, "--agent iggi --json").json()["results"][0];
    EXPECT_EQ(result["games"], 2);
    EXPECT_EQ(result["same_move"]["of"], 6);
    EXPECT_NEAR(result["same_move"]["rate"].get<double>(), 2.0 / 3, 1e-9);
    EXPECT_EQ(result["would_fail"]["of"], 2);
    EXPECT_EQ(result["would_fail"]["rate"], 0);
    EXPECT_EQ(result["recorded_failed"]["rate"], 0.5);
  }
  EXPECT_THAT(agreement_on(short_game(), ""), Prints("Its plays that would fail"));
}

TEST(Agreement, KeepsSetsApartAndKnowsWhichSeatsWerePeople) {
  const std::string text =
      short_game() + "\n" + short_game(R"(,"source":{"set":"mixed","human_seats":[1]})");
  const Json results = agreement_on(text, "--agent iggi --json").json()["results"];
  ASSERT_EQ(results.size(), 2U);
  EXPECT_EQ(results[1]["set"], "mixed");
  EXPECT_EQ(results[1]["same_move"]["of"], 1);
  EXPECT_EQ(results[1]["recorded_failed"]["rate"], 1);
  EXPECT_THAT(agreement_on(text, "--only mixd"), IsRefused("mixed"));
}

TEST(Agreement, NamesTheLineOfABadGame) {
  EXPECT_THAT(agreement_on(short_game() + "\n{\"players\":", ""), IsRefused("games.jsonl: line 2"));
  EXPECT_THAT(agreement_on("", ""), IsRefused("empty"));
}

}  // namespace
}  // namespace kibitz::testing
