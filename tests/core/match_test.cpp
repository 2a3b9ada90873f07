#include "base/json.hpp"
#include "support/game_suite.hpp"
#include "support/scratch.hpp"
#include "support/toy_games.hpp"

namespace kibitz::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Toys : public ::testing::Test {
 protected:
  std::string refused_record(const std::string& text) const {
    return refusal([&] { read_record(catalog, text); });
  }

  Catalog catalog = toy_catalog();
  std::shared_ptr<const Rules> hats = catalog.game("hats").rules();
  std::shared_ptr<const Rules> duel = catalog.game("duel").rules();
};

TEST_F(Toys, HiddenCardsAndSimultaneousMovesPassTheSuite) {
  check_game(catalog, *catalog.game("hats").rules(settings_from("players=3")), 10);
  check_game(catalog, *duel, 10);
}

TEST_F(Toys, EveryAgentMeetsTheSameDeals) {
  for (int i = 0; i < 10; ++i) {
    EXPECT_EQ(play_record(*hats, {"random"}, i).history.draws,
              play_record(*hats, {"deduce"}, i).history.draws);
  }
}

TEST_F(Toys, OnlyAnAgentThatSeesTheStateIsACeiling) {
  EXPECT_TRUE(make_entrant(*hats, "peek").ceiling);
  EXPECT_FALSE(make_entrant(*hats, "deduce").ceiling);
  EXPECT_EQ(count_wins(*hats, {"peek"}, 20), 20);
  EXPECT_LT(count_wins(*hats, {"deduce:slip=0"}, 20), 20);
}

TEST_F(Toys, AnAgentsIdentityFollowsItsParametersNotTheirSpelling) {
  const std::string usual = make_entrant(*hats, "deduce").identity;
  EXPECT_EQ(make_entrant(*hats, "Deduce: slip = 0.10").identity, usual);
  EXPECT_NE(make_entrant(*hats, "deduce:slip=0.2").identity, usual);
  EXPECT_THAT(refusal([&] { make_entrant(*hats, "dedcue"); }), HasSubstr("did you mean deduce?"));
}

TEST_F(Toys, ARefusedMoveChangesNothing) {
  const auto match = hats->start(1);
  EXPECT_THAT(refusal([&] { match->apply(7); }), HasSubstr("may play guess 0, guess 1, guess 2"));
  EXPECT_TRUE(match->steps().empty());
}

TEST_F(Toys, AnUnlistedMoveMeansWhatTheGameSays) {
  const Result lizard = play_result(*duel, {"always:move=3", "always"}, 0);
  EXPECT_FALSE(lizard.fault);
  EXPECT_THAT(lizard.outcome.payoffs, ElementsAre(0, 1));
}

TEST_F(Toys, AnIllegalMoveForfeitsAndTheRecordKeepsWhy) {
  const Record record = play_record(*duel, {"always", "always:move=9"}, 0);
  const Record copy = read_record(catalog, write_record(record));
  EXPECT_EQ(copy.fault, (Fault{Seats::of(1), "illegal move", "seat 1 played action 9"}));
  EXPECT_THAT(result_of(copy, *replay(copy))->outcome.payoffs, ElementsAre(1, 0));
}

TEST_F(Toys, AFaultyRecordIsRefusedAtItsLine) {
  const std::string header =
      R"({"format":"kibitz-record","version":1,"game":"hats","chance":[[2,0,1]]})"
      "\n";
  const std::string first = R"({"seat":0,"move":"guess 2"})"
                            "\n";
  const std::string second = R"({"seat":1,"move":"guess 0"})"
                             "\n";
  EXPECT_EQ(refused_record(header + "\n" + first + second + R"({"result":"won"})"), "accepted");
  EXPECT_EQ(refused_record(header + R"({"seat":0,"move":" GUESS 2"})"), "accepted");
  EXPECT_THAT(refused_record(header + "\n" + second), HasSubstr("line 3: it is seat 0"));
  EXPECT_THAT(refused_record(header + R"({"seat":0,"move":"jump"})"),
              HasSubstr("line 2: \"jump\""));
  EXPECT_THAT(refused_record(header + R"({"seat":0,"move":"guess 2","chance":[[1]]})"),
              HasSubstr("too many"));
  EXPECT_THAT(refused_record(header + first + R"({"result":"won"})"), HasSubstr("unfinished"));
  EXPECT_THAT(refused_record(header + first + second + R"({"result":"won","score":1})"),
              HasSubstr("line 4: score does not match"));
  EXPECT_THAT(refused_record(R"({"format":"kibitz-record","version":1,"game":"hats"})"),
              HasSubstr("missing"));
  EXPECT_THAT(refused_record(R"({"format":"kibitz-record","version":3})"),
              HasSubstr("newer Kibitz"));
}

}  // namespace
}  // namespace kibitz::testing
