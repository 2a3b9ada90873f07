#include "core/handover.hpp"

#include <fmt/format.h>

#include <chrono>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "server/test_site.hpp"

// People who go away during a game: who may replace them, and what is kept of that.

namespace kibitz::server {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// A and B at a game that has begun.
struct Pair {
  explicit Pair(const std::string& wish)
      : id(site.open(token_of('a'), wish)), a(site, id, 'a'), b(site, id, 'b') {
    b.say(R"({"type":"sit","seat":1})");
    a.say(R"({"type":"start"})");
  }

  [[nodiscard]] std::string record() { return site.get("/api/replays/" + id + "/record").body; }

  TestSite site;
  std::string id;
  Client a;
  Client b;
};

// A's turn, in which B holds an event and so is asked before each action.
constexpr const char* kEventInHand =
    R"({"game":"pandemic","settings":{"position":
  "epidemics: 1 of 1; Scientist in Atlanta: Paris; Medic in Miami: Airlift; )"
    R"(player discards: Lima, Essen, Milan, Osaka, Seoul, Delhi, Tokyo"}})";

std::string undo_by(Client& client) {
  return client.say(json_text({{"type", "undo"}, {"serial", client.position()["serial"]}}));
}

TEST(Seats, PassToTheSitesAgentAfterTheGraceAndBackToTheirOwnerOnly) {
  Pair pair(R"({"game":"hanabi"})");
  auto& [site, id, stays, goes] = pair;
  Client stranger(site, id, 'c');
  stays.play_any(true);
  const std::string hand_over = R"({"type":"seat_agent","seat":1})";
  site.pass(2 * kUsualGrace);
  EXPECT_EQ(stays.say(hand_over), "refused: B is still here");
  goes.leave();
  site.pass(kUsualGrace - std::chrono::seconds(1));
  EXPECT_THAT(stays.say(hand_over), HasSubstr("a seat is kept for 60 seconds"));
  EXPECT_EQ(stays.room()["seats"][1]["gone"], false);
  site.pass(std::chrono::seconds(2));
  EXPECT_EQ(stays.room()["seats"][1]["gone"], true);
  EXPECT_THAT(stranger.say(hand_over), HasSubstr("only the host and the players"));
  EXPECT_THAT(stays.say(R"({"type":"seat_agent","seat":1,"agent":"random"})"),
              HasSubstr("only B can choose the agent"));
  EXPECT_THAT(stays.say(R"({"type":"seat_agent","seat":0,"agent":"oracle"})"),
              HasSubstr("sees hidden cards"));
  EXPECT_EQ(stays.say(hand_over), "ok");
  EXPECT_EQ(stays.steps(), 2);

  EXPECT_EQ(stranger.say(R"({"type":"sit","seat":1})"), "refused: that seat is taken");
  EXPECT_EQ(stays.say(R"({"type":"sit","seat":1})"), "refused: that seat is taken");
  Client back(site, id, 'b');
  EXPECT_EQ(back.room()["seats"][1]["yours"], true);
  EXPECT_EQ(back.say(R"({"type":"note","seat":1,"key":"3","text":"typed offline"})"), "ok");
  EXPECT_EQ(back.say(R"({"type":"sit","seat":1})"), "ok");
  stays.play_any(true);
  EXPECT_EQ(back.steps(), 3);
  EXPECT_TRUE(back.play_any());
}

TEST(Seats, GetAWholeGraceAfterARestart) {
  Pair pair(R"({"game":"breakthrough"})");
  pair.site.pass(2 * kUsualGrace);
  pair.site.restart();
  Client first(pair.site, pair.id, 'a');
  EXPECT_THAT(first.say(R"({"type":"seat_agent","seat":1})"), HasSubstr("only just left"));
  pair.site.pass(kUsualGrace + std::chrono::seconds(1));
  EXPECT_EQ(first.room()["seats"][1]["gone"], true);
}

TEST(Seats, ThatAnAgentHeldGoBackToTheirOwnersInARematch) {
  Pair pair(R"({"game":"hanabi"})");
  pair.b.say(R"({"type":"seat_agent","seat":1,"agent":"random"})");
  pair.b.leave();
  pair.a.say(R"({"type":"resign","seat":0})");
  pair.a.say(R"({"type":"rematch"})");
  const std::string next = pair.a.room()["rematch"];
  EXPECT_EQ(Client(pair.site, next, 'b').position()["seats"], Json::array({1}));
}

TEST(Handovers, MarkTheStandInsMovesInTheRecord) {
  Pair pair(R"({"game":"breakthrough"})");
  pair.a.play_any();
  pair.b.play_any();
  pair.b.say(R"({"type":"seat_agent","seat":1,"agent":"random"})");
  pair.a.play_any();
  pair.b.say(R"({"type":"sit","seat":1})");
  pair.a.play_any();
  pair.b.play_any();
  pair.a.say(R"({"type":"resign","seat":0})");
  pair.site.restart();

  const std::string text = pair.record();
  EXPECT_THAT(read_handovers(test_catalog(), text),
              ElementsAre(Handover{3, 1, "B", "random"}, Handover{5, 1, "random", "B"}));
  EXPECT_THAT(read_record(test_catalog(), text).players, ElementsAre("A", "B, then random"));
  const std::string upload = body_of(pair.site.post("/api/replays", text, token_of('c')))["id"];
  EXPECT_EQ(pair.site.get("/api/replays/" + upload + "/record").body, text);
}

TEST(Handovers, LeaveAChoiceThatWasMadeWithWhoeverMadeIt) {
  Pair pair(R"({"game":"towers"})");
  pair.b.move(1, "wait");
  for (int i = 0; i < 5; ++i) {
    pair.b.say(R"({"type":"seat_agent","seat":1,"agent":"rush"})");
    pair.b.say(R"({"type":"sit","seat":1})");
  }
  pair.b.say(R"({"type":"seat_agent","seat":1,"agent":"random"})");
  EXPECT_LE(pair.a.room()["handovers"].size(), 2);
  pair.a.move(0, "wait");
  pair.a.move(0, "wait");
  pair.a.say(R"({"type":"resign","seat":0})");
  EXPECT_THAT(pair.record(), HasSubstr(R"("by":[null,"random"])"));
  EXPECT_THAT(read_handovers(test_catalog(), pair.record()),
              ElementsAre(Handover{1, 1, "B", "random"}));
}

TEST(Handovers, AreReadFromARecordOfVersion2) {
  const std::string text = read_file(testing::source_path("tests/server/record_v2.jsonl"));
  const std::vector<Handover> handovers = read_handovers(test_catalog(), text);
  EXPECT_THAT(handovers, ElementsAre(Handover{3, 1, "B", "random"}, Handover{5, 1, "random", "B"}));
  EXPECT_EQ(write_record(read_record(test_catalog(), text), handovers), text);
}

TEST(Undo, NeverErasesAnotherPersonsAction) {
  Pair pair(kEventInHand);
  auto& [site, id, a, b] = pair;
  ASSERT_EQ(b.move(1, "wait"), "ok");
  ASSERT_EQ(a.move(0, "drive chicago"), "ok");
  EXPECT_EQ(b.position()["may_undo"], false);
  ASSERT_EQ(b.move(1, "wait"), "ok");
  EXPECT_EQ(b.position()["only_passed"], true);
  EXPECT_EQ(a.position()["only_passed"], false);
  // B may ask for the last chance back, but not for the one before A's action.
  EXPECT_EQ(undo_by(b), "ok");
  EXPECT_THAT(undo_by(b), HasSubstr("no move that can be taken back"));
  EXPECT_EQ(a.steps(), 2);
  ASSERT_EQ(b.move(1, "airlift 1"), "ok");
  EXPECT_THAT(undo_by(a), HasSubstr("no move that can be taken back"));
  EXPECT_EQ(undo_by(b), "ok");
  EXPECT_EQ(undo_by(a), "ok");
  EXPECT_EQ(a.steps(), 1);
}

TEST(Interrupts, OfSomeoneWhoHasLeftSoonGoBy) {
  Pair pair(kEventInHand);
  auto& [site, id, a, b] = pair;
  site.pass(kUsualGrace);
  EXPECT_EQ(a.steps(), 0);
  b.leave();
  site.pass(kInterruptPatience / 2);
  EXPECT_EQ(a.steps(), 0);
  site.pass(kInterruptPatience / 2);
  ASSERT_EQ(a.move(0, "drive chicago"), "ok");
  EXPECT_EQ(a.position()["waiting"], Json::array({0}));
  EXPECT_EQ(a.steps(), 3);
}

TEST(Interrupts, WaitForAPageForAsLongAsItPings) {
  Pair pair(kEventInHand);
  pair.b.leave();
  Client page(pair.site, pair.id, 0);
  page.say(
      fmt::format(R"({{"type":"hello","token":"{}","name":"B","pings":true}})", token_of('b')));
  for (int i = 0; i < 6; ++i) {
    pair.site.pass(kInterruptPatience / 2);
    page.say(R"({"type":"ping"})");
  }
  EXPECT_EQ(page.steps(), 0);
  pair.site.pass(kInterruptPatience);
  EXPECT_EQ(page.steps(), 1);
}

}  // namespace
}  // namespace kibitz::server
