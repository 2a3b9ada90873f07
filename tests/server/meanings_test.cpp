#include <SQLiteCpp/SQLiteCpp.h>
#include <gmock/gmock.h>

#include <string>

#include "server/test_site.hpp"

namespace kibitz::server {
namespace {

std::string open_with_partner(TestSite& site, const std::string& more = "") {
  return site.open(token_of('a'), R"({"game":"hanabi","settings":{"fuses":8},"start":true,)"
                                  R"("pace":"fast")" +
                                      more + "}");
}

// The first legal move is a discard whenever one is allowed, and otherwise a play.
void play_turns(TestSite& site, Client& client, int turns) {
  for (int i = 0; i < turns && client.position()["result"].is_null(); ++i) {
    client.play_any();
    site.pass(Milliseconds(2000));
  }
}

int events_of_kind(const Json& log, const std::string& kind) {
  int count = 0;
  for (const Json& entry : log) {
    for (const Json& event : entry["events"]) count += event["kind"] == kind ? 1 : 0;
  }
  return count;
}

TEST(Meanings, ComeWithEachOfTheAgentsHintsAndOutlastARestart) {
  TestSite site;
  const std::string id = open_with_partner(site);
  Client client(site, id, 'a');
  play_turns(site, client, 8);
  const Json log = client.heard().log;
  EXPECT_GT(events_of_kind(log, "hint"), 0);
  EXPECT_EQ(events_of_kind(log, "meaning"), events_of_kind(log, "hint"));
  site.restart();
  EXPECT_EQ(Client(site, id, 'a').heard().log, log);
}

TEST(Meanings, AreNeverSentWhenTheRoomTurnsThemOff) {
  TestSite site;
  Client client(site, open_with_partner(site, R"(,"meanings":false)"), 'a');
  play_turns(site, client, 8);
  EXPECT_GT(events_of_kind(client.heard().log, "hint"), 0);
  EXPECT_THAT(client.heard().bytes, ::testing::Not(::testing::HasSubstr("\"meaning\"")));

  Client host(site, site.open(token_of('b'), R"({"game":"hanabi"})"), 'b');
  EXPECT_EQ(host.room()["meanings"], true);
  EXPECT_EQ(host.say(R"({"type":"configure","meanings":false})"), "ok");
  EXPECT_EQ(host.room()["meanings"], false);
}

TEST(Meanings, AreInTheReplayUnlessTheRoomTurnedThemOff) {
  TestSite site;
  for (const bool on : {true, false}) {
    const std::string id = open_with_partner(site, on ? "" : R"(,"meanings":false)");
    Client client(site, id, 'a');
    play_turns(site, client, 8);
    client.say(R"({"type":"resign","seat":0})");
    const Json log = body_of(site.get("/api/replays/" + id))["log"];
    EXPECT_GT(events_of_kind(log, "hint"), 0);
    EXPECT_EQ(events_of_kind(log, "meaning"), on ? events_of_kind(log, "hint") : 0);
    for (std::size_t step = 0; step < log.size(); ++step) {
      if (log[step]["events"][0]["kind"] != "hint") continue;
      EXPECT_EQ(log[step]["events"], client.heard().log[step]["events"]);
    }
  }
}

TEST(Meanings, TheAgentTakesItsMemoryToARematchAndKeepsItPrivate) {
  TestSite site;
  Client client(site, open_with_partner(site), 'a');
  play_turns(site, client, 6);
  client.say(R"({"type":"resign","seat":0})");
  client.say(R"({"type":"rematch"})");
  const std::string next = client.room()["rematch"];
  site.stop();
  {
    SQLite::Database file((site.folder() / "data/site.sqlite").string());
    SQLite::Statement memory(
        file, "SELECT json_extract(description, '$.seats[1].memory') FROM rooms WHERE id = ?");
    memory.bind(1, next);
    ASSERT_TRUE(memory.executeStep());
    EXPECT_THAT(memory.getColumn(0).getString(), ::testing::MatchesRegex(".*[b-j].*\\+a+"));
  }
  site.restart();
  Client again(site, next, 'a');
  play_turns(site, again, 2);
  EXPECT_EQ(again.steps(), 4U);
  EXPECT_EQ(again.room()["seats"][1]["name"], "partner");
  EXPECT_THAT(again.heard().bytes, ::testing::Not(::testing::HasSubstr("memory")));
}

}  // namespace
}  // namespace kibitz::server
