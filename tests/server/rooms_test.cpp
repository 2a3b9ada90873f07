#include <fmt/format.h>

#include "base/files.hpp"
#include "server/test_site.hpp"

namespace kibitz::server {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

TEST(Rooms, PlayEveryGameToItsEndWithAnAgent) {
  TestSite site([&](SiteCatalog& /*site_catalog*/, SiteOptions& options) {
    options.game_logs = options.data / "games";
  });
  for (const auto& game : test_catalog().games()) {
    SCOPED_TRACE(game->info().name);
    const std::string id = site.open(
        token_of('a'),
        fmt::format(R"({{"game":"{}","seats":["me",{{"agent":"random"}}],"start":true{}}})",
                    game->info().name,
                    game->info().name == "towers" ? R"(,"settings":{"turns":20})" : ""));
    Client player(site, id, 'a');
    site.settle();
    while (player.play_any()) {
    }
    ASSERT_EQ(player.room()["phase"], "over");
    const Record record =
        read_record(test_catalog(), site.get("/api/replays/" + id + "/record").body);
    EXPECT_EQ(record.players, (std::vector<std::string>{"A", "random"}));
    EXPECT_EQ(record.history.steps.size(), player.steps());
    EXPECT_EQ(player.position()["result"]["ending"], replay(record)->outcome().ending);
    EXPECT_EQ(Client(site, id, 'a').heard().log, player.heard().log);
    EXPECT_THAT(read_file(site.folder() / "data/games" / (id + ".txt")),
                HasSubstr("Seat 1: random"));
  }
}

TEST(Rooms, SeatPeopleAndAgentsBeforeTheStart) {
  TestSite site;
  const std::string id = site.open(token_of('a'), R"({"game":"hanabi"})");
  Client host(site, id, 'a');
  Client guest(site, id, 'b');
  EXPECT_EQ(host.room()["observers"], Json::array({"B"}));
  EXPECT_EQ(guest.say(R"({"type":"sit","seat":0})"), "refused: that seat is taken");
  EXPECT_THAT(guest.say(R"({"type":"sit","seat":2})"), HasSubstr("from 0 to 1"));
  EXPECT_THAT(guest.say(R"({"type":"start"})"), HasSubstr("only the host"));
  EXPECT_THAT(guest.say(R"({"type":"stand","seat":0})"), HasSubstr("only the host"));
  EXPECT_THAT(host.say(R"({"type":"configure","settings":{"players":9}})"), HasSubstr("2 to 6"));
  EXPECT_EQ(host.say(R"({"type":"configure","settings":{"players":5}})"), "ok");
  EXPECT_EQ(guest.room()["settings"]["hand_size"], "4");

  // Taking another seat gives up the first, and a smaller table keeps its people.
  EXPECT_EQ(guest.say(R"({"type":"sit","seat":1})"), "ok");
  EXPECT_EQ(guest.say(R"({"type":"sit","seat":4})"), "ok");
  EXPECT_EQ(host.room()["seats"][1]["kind"], "empty");
  EXPECT_EQ(host.say(R"({"type":"configure","settings":{"players":3}})"), "ok");
  EXPECT_EQ(host.room()["seats"][2]["name"], "B");

  EXPECT_EQ(host.say(R"({"type":"start"})"), "ok");
  EXPECT_EQ(guest.room()["seats"][1]["name"], "partner");
  EXPECT_EQ(guest.position()["seats"], Json::array({2}));
  EXPECT_THAT(host.say(R"({"type":"configure","advice":false})"), HasSubstr("already started"));
}

TEST(Rooms, LetAPlayerStartOnceTheHostHasGone) {
  TestSite site;
  const std::string id = site.open(token_of('a'), R"({"game":"hanabi"})");
  Client guest(site, id, 'b');
  EXPECT_EQ(guest.room()["host"], false);
  guest.say(R"({"type":"sit","seat":1})");
  EXPECT_THAT(guest.say(R"({"type":"start"})"), HasSubstr("only the host"));
  site.pass(kUsualGrace + std::chrono::seconds(1));
  EXPECT_EQ(guest.room()["host"], true);
  EXPECT_EQ(guest.say(R"({"type":"start"})"), "ok");
}

TEST(Rooms, AreListedForEveryoneOrForTheirOwn) {
  TestSite site;
  const std::string listed = site.open(token_of('a'), R"({"game":"hanabi"})");
  site.pass(Milliseconds(5));
  const std::string own = site.open(token_of('a'), R"({"game":"breakthrough","start":true})");
  const Json theirs = body_of(site.get("/api/rooms", token_of('b')));
  ASSERT_EQ(theirs["open"].size(), 1);
  EXPECT_EQ(theirs["open"][0]["id"], listed);
  EXPECT_EQ(theirs["open"][0]["players"], Json::array({"A", nullptr}));
  EXPECT_TRUE(theirs["mine"].empty());
  const Json mine = body_of(site.get("/api/rooms", token_of('a')))["mine"];
  ASSERT_EQ(mine.size(), 2);
  EXPECT_EQ(mine[0]["id"], own);
  EXPECT_EQ(mine[0]["your_turn"], true);

  site.restart();
  EXPECT_EQ(body_of(site.get("/api/rooms", token_of('b'))), theirs);
}

TEST(Moves, AreCheckedAndHarmlessWhenRepeated) {
  TestSite site;
  const std::string id = site.open(token_of('a'), R"({"game":"breakthrough"})");
  Client white(site, id, 'a');
  Client black(site, id, 'b');
  const std::string first = R"({"type":"move","serial":0,"seat":0,"move":"a2a3"})";
  EXPECT_THAT(white.say(first), HasSubstr("not started"));
  black.say(R"({"type":"sit","seat":1})");
  white.say(R"({"type":"start"})");
  EXPECT_EQ(black.say(first), "refused: that seat is not yours");
  EXPECT_THAT(black.move(1, "a7a6"), HasSubstr("not that seat's turn"));
  EXPECT_THAT(white.move(0, "a2a4"), HasSubstr("not a legal move"));
  EXPECT_THAT(white.move(0, "a3a4"), HasSubstr("not a legal move"));
  EXPECT_EQ(white.say(first), "ok");
  EXPECT_THAT(white.say(first), StartsWith("stale"));
  EXPECT_EQ(black.steps(), 1);
  EXPECT_THAT(white.say(R"({"type":"undo","serial":1})"), HasSubstr("no move that can be taken"));
}

TEST(Moves, AtOnceWaitForEachOther) {
  TestSite site;
  const std::string id =
      site.open(token_of('a'), R"({"game":"towers","seats":["me","me"],"start":true})");
  Client both(site, id, 'a');
  EXPECT_EQ(both.move(1, "spawn melee"), "ok");
  EXPECT_EQ(both.position()["committed"], Json({{"1", "spawn melee"}}));
  EXPECT_EQ(both.position()["waiting"], Json::array({0}));
  EXPECT_THAT(both.move(1, "wait"), StartsWith("stale"));
  EXPECT_EQ(both.move(0, "wait"), "ok");
  EXPECT_EQ(both.heard().log[0]["moves"], Json({{"0", "wait"}, {"1", "spawn melee"}}));
}

TEST(Undo, GoesBackUntilSomethingHiddenHasShown) {
  TestSite site;
  const std::string id = site.open(
      token_of('a'),
      R"({"game":"pandemic","settings":{"events":"none"},"seats":["me","me"],"start":true})");
  Client player(site, id, 'a');
  const Json before = player.position();
  const int seat = before["to_act"][0];
  EXPECT_EQ(before["may_undo"], false);
  ASSERT_EQ(player.move(seat, "drive miami"), "ok");
  EXPECT_EQ(player.say(R"({"type":"undo","serial":1})"), "ok");
  EXPECT_EQ(player.position()["view"], before["view"]);
  EXPECT_EQ(player.steps(), 0);
  // The position is the same, but a copy of the old move must not play it again.
  EXPECT_THAT(player.say(fmt::format(
                  R"({{"type":"move","serial":0,"seat":{},"move":"drive miami"}})", seat)),
              StartsWith("stale"));
  while (player.position()["to_act"][0] == seat) ASSERT_EQ(player.move(seat, "pass"), "ok");
  EXPECT_EQ(player.position()["may_undo"], false);

  const Json last = player.position();
  site.restart();
  EXPECT_EQ(Client(site, id, 'a').position(), last);
}

TEST(Rematch, IsOneNewRoomWithTheSidesChanged) {
  TestSite site;
  const std::string id = site.open(
      token_of('a'), R"({"game":"breakthrough","seats":["me",{"agent":"random"}],"start":true})");
  Client player(site, id, 'a');
  EXPECT_THAT(player.say(R"({"type":"rematch"})"), HasSubstr("not over"));
  EXPECT_EQ(player.say(R"({"type":"resign","seat":0})"), "ok");
  EXPECT_EQ(player.position()["result"]["payoffs"], Json::array({0, 1}));
  player.say(R"({"type":"rematch"})");
  const std::string next = player.room()["rematch"];
  player.say(R"({"type":"rematch"})");
  EXPECT_EQ(player.room()["rematch"], next);
  Client again(site, next, 'a');
  EXPECT_EQ(again.position()["seats"], Json::array({1}));
  EXPECT_EQ(again.steps(), 1);
}

TEST(Rematch, OfAPlayedOnGameIsANewDealUnlessTheSameStartIsAskedFor) {
  TestSite site;
  const std::string upload = body_of(site.post(
      "/api/replays",
      R"({"format":"kibitz-record","version":1,"game":"breakthrough","players":["Wen","Bo"]})"
      "\n"
      R"({"seat":0,"move":"a2a3"})",
      token_of('a')))["id"];
  for (const bool same_start : {false, true}) {
    const std::string id = site.open(
        token_of('a'),
        fmt::format(R"({{"from":{{"replay":"{}","step":1}},"seats":["me","me"],"start":true}})",
                    upload));
    Client player(site, id, 'a');
    EXPECT_EQ(player.room()["handovers"][0],
              parse_json(R"({"step":1,"seat":0,"from":"Wen","to":"A"})"));
    player.say(R"({"type":"resign","seat":0})");
    player.say(fmt::format(R"({{"type":"rematch","same_start":{}}})", same_start));
    EXPECT_EQ(player.room()["rematch_same_start"], same_start);
    const Client again(site, player.room()["rematch"], 'a');
    EXPECT_EQ(again.steps(), same_start ? 1 : 0);
    EXPECT_EQ(again.room()["handovers"].size(), same_start ? 2 : 0);
  }
}

TEST(Talk, IsCarriedOutOnceAndInOrderHoweverOftenItIsSent) {
  TestSite site;
  const std::string id = site.open(token_of('a'), R"({"game":"hanabi","start":true})");
  const std::string line = R"({"type":"chat","text":"Hi","sender":"page","number":1})";
  const auto note = [](std::string_view text, int number) {
    return fmt::format(
        R"({{"type":"note","seat":0,"key":"3","text":"{}","sender":"page","number":{}}})", text,
        number);
  };
  {
    Client page(site, id, 'a');
    for (const std::string& message : {line, line, note("old", 2), note("new", 3)}) {
      EXPECT_EQ(page.say(message), "ok");
      EXPECT_EQ(page.heard().latest["done"]["number"], parse_json(message)["number"]);
    }
  }
  site.restart();
  Client page(site, id, 'a');
  EXPECT_EQ(page.say(line), "ok");
  EXPECT_EQ(page.say(note("old", 2)), "ok");
  EXPECT_EQ(page.say(R"({"type":"chat","text":"Hi","sender":"other","number":1})"), "ok");
  const Client reloaded(site, id, 'a');
  EXPECT_EQ(reloaded.heard().latest["chat"]["lines"].size(), 2);
  EXPECT_EQ(reloaded.heard().latest["notes"]["notes"]["0"]["3"], "new");
}

TEST(Talk, ReachesEveryoneButNotesStayPrivate) {
  TestSite site;
  const std::string id = site.open(token_of('a'), R"({"game":"hanabi","start":true})");
  Client player(site, id, 'a');
  Client observer(site, id, 'b');
  EXPECT_EQ(observer.say(R"({"type":"chat","text":" <b>'); DROP TABLE chat;--\u001b "})"), "ok");
  EXPECT_EQ(player.heard().latest["chat"]["lines"][0]["text"], "<b>'); DROP TABLE chat;--\uFFFD");
  player.say(R"({"type":"point","place":"card 3"})");
  EXPECT_EQ(observer.heard().latest["point"]["place"], "card 3");
  EXPECT_EQ(player.say(R"({"type":"note","seat":0,"key":"3","text":"surely a five"})"), "ok");
  EXPECT_THAT(observer.say(R"({"type":"note","seat":0,"key":"3","text":""})"),
              HasSubstr("not yours"));

  site.restart();
  const Client reloaded(site, id, 'a');
  EXPECT_EQ(reloaded.heard().latest["notes"]["notes"]["0"]["3"], "surely a five");
  EXPECT_EQ(reloaded.heard().latest["chat"]["lines"][0]["name"], "B");
  EXPECT_THAT(Client(site, id, 'b').heard().bytes, Not(HasSubstr("surely")));
}

}  // namespace
}  // namespace kibitz::server
