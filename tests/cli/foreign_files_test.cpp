#include "cli/shell.hpp"

// Other programs' files, from the command line.

namespace kibitz::testing {
namespace {

// $F is the folder of samples.
Finished with_samples(const std::string& line) {
  return shell("F='" + source_path("tests/cli/foreign") + "'; " + line);
}

TEST(ForeignFiles, BotArenasLogsReplay) {
  const Json summary = with_samples("kibitz replay \"$F/match.log\" --json").json();
  EXPECT_EQ(summary["turns"], 3);
  EXPECT_EQ(summary["over"], false);
  const std::string moved = R"(cp "$F/match.log" . && kibitz replay match.log)";
  EXPECT_THAT(with_samples(moved), IsRefused("give it with --set map=FILE"));
  EXPECT_THAT(with_samples(moved + R"( --set map="$F/lane.json")"), Prints("builds a farm"));
}

TEST(ForeignFiles, AGameIsPickedFromSeveral) {
  EXPECT_THAT(with_samples("kibitz replay \"$F/two_games.json\""), IsRefused("holds 2 games"));
  EXPECT_THAT(
      with_samples(R"(kibitz export "$F/two_games.json" --game 1 >r && kibitz replay r --json)"),
      Prints("\"score\":25"));
  EXPECT_THAT(
      with_samples(R"(kibitz advise "$F/two_games.json" --game 1 --turn 2 --agent conventions)"),
      Prints("seat 1"));
}

TEST(ForeignFiles, AShareLinkReplaysFromAFileOrAsItIs) {
  const Json summary = with_samples("kibitz replay \"$F/link.txt\" --json").json();
  EXPECT_EQ(summary["players"].size(), 3);
  EXPECT_EQ(summary["turns"], 57);
  EXPECT_EQ(summary["score"], 25);
  EXPECT_EQ(with_samples("kibitz replay `cat \"$F/link.txt\"` --json").json(), summary);
}

TEST(ForeignFiles, NoMadeUpCardIsPassedOffAsReal) {
  const std::string table = " \"$F/own_hand_unknown.json\" ";
  EXPECT_EQ(with_samples("kibitz replay \"$F/short_deck.json\" --json").json()["turns"], 8);
  EXPECT_THAT(with_samples("kibitz replay" + table), Prints("  0: ? "));
  EXPECT_THAT(with_samples("kibitz export" + table), IsRefused("deck[0], a card in the hand"));
  EXPECT_THAT(with_samples("kibitz advise" + table + "--agent conventions --step 2"),
              IsRefused("no advice for seat 1"));
  EXPECT_THAT(with_samples("kibitz advise" + table + "--agent oracle"),
              IsRefused("needs the hidden cards"));
  const std::string stopped = R"(sed 's/]}$/, {"type": 4, "target": 0, "value": 4}]}/')" + table;
  EXPECT_THAT(with_samples(stopped + ">t; kibitz advise t"), IsRefused("a review needs all"));
}

TEST(ForeignFiles, AdviceAtARealTableIsThatForTheWholeDeck) {
  const std::string advise = " --agent conventions --json";
  const Json pooled = with_samples("kibitz advise \"$F/own_hand_unknown.json\"" + advise).json();
  EXPECT_EQ(pooled["seat"], 0);
  EXPECT_THAT(pooled["reason"].get<std::string>(), ::testing::HasSubstr("\"orders\""));

  const std::string edit = " \"$F/own_hand_unknown.json\" >t && kibitz advise t" + advise;
  const std::string unknown = R"("suitIndex": -1, "rank": -1)";
  const Json listed = with_samples(R"(sed 's/}]}$/, "orders": [3]}]}/')" + edit).json();
  const Json whole = with_samples("sed 's/" + unknown + R"(/"suitIndex": 0, "rank": 4/4; s/)" +
                                  unknown + R"(/"suitIndex": 4, "rank": 1/; s/)" + unknown +
                                  R"(/"suitIndex": 4, "rank": 2/; s/)" + unknown +
                                  R"(/"suitIndex": 4, "rank": 3/g')" + edit)
                         .json();
  EXPECT_EQ(listed, whole);
}

TEST(ForeignFiles, AFileOverALimitNamesIt) {
  EXPECT_THAT(shell("printf '[%.0s' `seq 100` >x; kibitz replay x"), IsRefused("64 levels"));
  EXPECT_THAT(shell("echo [`seq -s, 600000`] >x; kibitz replay x"), IsRefused("500000 values"));
  EXPECT_THAT(shell("kibitz replay /dev/zero"), IsRefused("limit of 32 MiB"));
}

}  // namespace
}  // namespace kibitz::testing
